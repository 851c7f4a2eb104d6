import { defineConfig } from '@playwright/test';

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: 'list',
  // The limits are only there to end a test that is stuck. `scripts/bench --web` measures speed.
  timeout: 600_000,
  expect: { timeout: 45_000 },
  use: { launchOptions: { executablePath: process.env.CHROMIUM }, actionTimeout: 45_000 },
  projects: [
    { name: 'tests', testDir: 'tests' },
    { name: 'tools', testDir: 'tools', fullyParallel: false },
  ],
});
