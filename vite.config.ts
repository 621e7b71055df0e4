import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/web',
  // Relative addresses, so that the inbox works under a proxy's prefix.
  base: './',
  logLevel: 'warn',
  // The content security policy allows no `data:` address.
  build: { outDir: '../../dist/web', emptyOutDir: true, assetsInlineLimit: 0 },
});
