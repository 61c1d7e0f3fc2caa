import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{core,cli,electron,renderer,bench}/**/*.test.ts'],
    // Workers and the command run from dist, so it has to be current.
    globalSetup: 'scripts/build-node.js',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
