import { execSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
execSync('tsc', { stdio: 'inherit' });
// Pages and styles sit beside the code that serves them; tsc leaves them behind.
cpSync('src', 'dist', { recursive: true, filter: (path) => !path.endsWith('.ts') });
// Vite replaces the copy of the inbox's sources with its bundle.
execSync('vite build', { stdio: 'inherit' });
// Copied with their notices, so that users install neither that package nor its telemetry script.
for (const name of [
  'swagger-ui.css',
  'swagger-ui-bundle.js',
  'swagger-ui-bundle.js.LICENSE.txt',
  'LICENSE',
  'NOTICE',
]) {
  cpSync(new URL(import.meta.resolve(`swagger-ui-dist/${name}`)), `dist/swagger-ui/${name}`);
}
chmodSync('dist/cli/main.js', 0o755);
