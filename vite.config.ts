import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  cacheDir: '.cache/vite',
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: 'dist/site',
    assetsInlineLimit: 0,
    target: ['chrome123', 'firefox124', 'safari17.5'],
  },
});
