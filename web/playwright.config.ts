import { defineConfig } from '@playwright/test';

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: 'list',
  // The limits are only there to end a test that is stuck. `scripts/bench --web` measures speed.
  timeout: 900_000,
  expect: { timeout: 120_000 },
  use: { launchOptions: { executablePath: process.env.CHROMIUM, args: ['--disable-gpu'] }, actionTimeout: 120_000 },
  projects: [
    { name: 'tests', testDir: 'tests' },
    { name: 'reference', testDir: 'reference' },
    { name: 'guide', testDir: 'guide' },
    { name: 'tools', testDir: 'tools', fullyParallel: false },
  ],
});
