import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/**
 * With this as its first line, Chromium compiles all of the first bundle off the main thread, and keeps the result.
 * @type {import('vite').Plugin}
 */
const compileEagerly = {
  name: 'compile-eagerly',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk' && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      }
    },
  },
};

export default defineConfig({
  root: 'renderer',
  base: './',
  plugins: [react(), compileEagerly],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    target: ['chrome123', 'firefox128', 'safari18'],
    // The content security policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
  },
});
