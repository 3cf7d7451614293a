import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,app,test}/**/*.test.{ts,tsx}'],
    setupFiles: ['test/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
