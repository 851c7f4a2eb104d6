import { defineConfig } from 'vite';

export default defineConfig({
  // Any folder of any host will do.
  base: './',
  worker: { format: 'es' },
  build: {
    outDir: '../cli/artifacts/web',
    emptyOutDir: true,
    license: { fileName: 'assets/licences.txt' },
    // The content security policy allows nothing inline.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // What every page needs goes into three files, which compress better than forty. Each takes all that it imports.
      output: {
        codeSplitting: {
          groups: [
            { name: 'core', test: /generated|preload-helper/, priority: 3 },
            { name: 'connection', test: /chain.connection/, priority: 2 },
            { name: 'shell', test: /shell.start/, priority: 1 },
          ],
        },
      },
      // `use client` means nothing without a server.
      onLog: (level, log, pass) => void (log.code === 'MODULE_LEVEL_DIRECTIVE' || pass(level, log)),
    },
    target: 'es2023',
    cssTarget: ['chrome123', 'firefox122', 'safari18'],
  },
});
