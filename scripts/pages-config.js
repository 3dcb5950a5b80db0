import { readdirSync } from "node:fs";
import { join } from "node:path";
import { licenceNotices } from "./licence-notices.js";
import { pageList, subresourceIntegrity } from "./page-hashes.js";
import { sharedWorkers } from "./shared-workers.js";

// Under any other value, which a shell may have set, Vite writes the sources' paths into the pages.
process.env.NODE_ENV = "production";

/** Whatever is in these would make one machine's build differ from another's. */
export const MACHINE_INDEPENDENT = { envDir: false, publicDir: false, css: { postcss: {} } };

const pagesIn = (folder, except) =>
  readdirSync(folder)
    .filter((file) => file.endsWith(".html") && !except.includes(file))
    .sort();

/**
 * The Vite settings for a folder of pages that work under any path, with no inline style, and no inline script but
 * the `importMap`. The pages named in `except` are left out. The page named `apart` shares no chunk with the others,
 * since a shared chunk has whatever any of its pages calls, and many small chunks compress worse. `apartChunks`
 * says how its own are split.
 */
export function pagesConfig(root, { importMap = false, except = [], apart, apartChunks } = {}) {
  const buildOf = (pages, emptyOutDir, codeSplitting) => ({
    consumer: "client",
    build: {
      emptyOutDir,
      rolldownOptions: {
        input: pages.map((file) => join(root, file)),
        ...(codeSplitting && { output: { codeSplitting }, preserveEntrySignatures: false }),
      },
    },
  });
  const others = pagesIn(root, [...except, apart]);
  return {
    root,
    base: "./",
    plugins: [
      sharedWorkers(),
      licenceNotices({ lastBuild: apart && "apart" }),
      subresourceIntegrity({ importMap }),
      pageList,
    ],
    ...MACHINE_INDEPENDENT,
    build: {
      target: "es2022",
      modulePreload: { polyfill: false },
      // The licences are in a file of their own.
      rolldownOptions: { output: { comments: false }, checks: { pluginTimings: false } },
    },
    environments: { client: buildOf(others, true), ...(apart && { apart: buildOf([apart], false, apartChunks) }) },
    builder: { sharedConfigBuild: true, sharedPlugins: true },
  };
}
