import { readdirSync } from "node:fs";
import { join } from "node:path";
import { licenceNotices } from "./licence-notices.js";
import { pageList, subresourceIntegrity } from "./page-hashes.js";

// Under any other value, which a shell may have set, Vite writes the sources' paths into the pages.
process.env.NODE_ENV = "production";

/** Whatever is in these would make one machine's build differ from another's. */
export const MACHINE_INDEPENDENT = { envDir: false, publicDir: false, css: { postcss: {} } };

const pagesIn = (folder, except) =>
  readdirSync(folder)
    .filter((file) => file.endsWith(".html") && !except.includes(file))
    .sort()
    .map((file) => join(folder, file));

/**
 * The Vite settings for a folder of pages that work under any path, with no inline style, and no inline script but
 * the `importMap`. The pages named in `except` are left out.
 */
export const pagesConfig = (root, { importMap = false, except = [] } = {}) => ({
  root,
  base: "./",
  plugins: [licenceNotices(), subresourceIntegrity({ importMap }), pageList],
  ...MACHINE_INDEPENDENT,
  // Vite leaves a library's comments in a worker. The licences are in a file of their own.
  worker: { format: "es", rolldownOptions: { output: { comments: false, minify: true } } },
  build: {
    target: "es2022",
    modulePreload: { polyfill: false },
    rolldownOptions: { input: pagesIn(root, except), checks: { pluginTimings: false } },
  },
});
