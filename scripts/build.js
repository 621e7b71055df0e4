import { execSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
execSync('tsc', { stdio: 'inherit' });
// Pages and styles sit beside the code that serves them; tsc leaves them behind.
cpSync('src', 'dist', { recursive: true, filter: (path) => !path.endsWith('.ts') });
// Vite replaces the copy of the inbox's sources with its bundle.
execSync('vite build', { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
