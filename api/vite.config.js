import { defineConfig } from "vite";

// `ostrakon/browser`. Library mode would inline the worker as a data URL, which a strict page forbids.
export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  worker: { format: "es" },
  build: {
    outDir: "browser",
    assetsDir: ".",
    target: "es2022",
    modulePreload: false,
    rolldownOptions: {
      input: { ostrakon: `${import.meta.dirname}/dist/index.js` },
      preserveEntrySignatures: "allow-extension",
      output: { entryFileNames: "[name].js" },
    },
  },
});
