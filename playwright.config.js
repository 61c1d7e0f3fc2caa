import { defineConfig } from '@playwright/test';
import { hasDisplay } from './scripts/setup/display.js';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // Each worker starts its own virtual display. On a real one, their windows would fight over the focus.
  workers: hasDisplay() ? 1 : 2,
  forbidOnly: Boolean(process.env.CI),
  // Real windows on a busy machine can lose a key. A test that needs its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  projects: [
    { name: 'app', testIgnore: 'packages/**' },
    { name: 'packages', testMatch: 'packages/*.spec.ts', timeout: 600_000 },
  ],
});
