import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/** Packs the large files more tightly than a server could for each request. */
const brotli: Plugin = {
  name: 'brotli',
  writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(js|wasm)$/.test(name))) {
      const bytes = readFileSync(join(dir, name));
      if (bytes.length > 100_000) writeFileSync(join(dir, `${name}.br`), brotliCompressSync(bytes));
    }
  },
};

export default defineConfig({
  // Any folder of any host will do.
  base: './',
  plugins: [brotli],
  worker: { format: 'es' },
  build: {
    outDir: '../cli/artifacts/web',
    emptyOutDir: true,
    license: { fileName: 'assets/licences.txt' },
    // The content security policy allows nothing inline.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // What every page needs goes into a few files, which compress better than forty. Each takes all that it imports.
      output: {
        codeSplitting: {
          groups: [
            { name: 'helper', test: /preload-helper/, priority: 5 },
            { name: 'core', test: /generated.core/, priority: 4 },
            { name: 'preview', test: /shell.preview/, priority: 3 },
            { name: 'runtime', test: /chain.runtimes/, priority: 3 },
            { name: 'announcements', test: /chain.announcements/, priority: 2 },
            { name: 'shell', test: /shell.start/, priority: 1 },
          ],
        },
      },
      checks: { bundlerTimings: false },
      // `use client` means nothing without a server.
      onLog: (level, log, pass) => void (log.code === 'MODULE_LEVEL_DIRECTIVE' || pass(level, log)),
    },
    target: 'es2023',
    cssTarget: ['chrome123', 'firefox122', 'safari18'],
  },
});
