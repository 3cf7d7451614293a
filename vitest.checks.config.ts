import { defineConfig } from 'vitest/config';

// Checks against programs that `npm test` does not install. .ci/run installs them and runs these.
export default defineConfig({
  test: {
    include: ['test/**/*.check.ts'],
    setupFiles: ['test/setup.ts'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
