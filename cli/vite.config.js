import { isAbsolute } from "node:path";
import { defineConfig } from "vite";
import { licenceNotices } from "../scripts/licence-notices.js";

/**
 * Node takes most of a millisecond for each file that it loads, and these have several hundred. The other packages stay
 * outside, where npm can update them.
 */
const BUNDLED = /^(zod|kysely|qrcode|dijkstrajs|pngjs|chardet|@messageformat|make-plural|@noble|@ostrakon)(\/|$)/;

/** The engine finds its worker and the GMP addon from its own place, and they stay in the library. */
const enginesPlace = {
  name: "engines-place",
  transform: (code, id) =>
    id.includes("/crypto-lib/dist/platform/")
      ? code.replaceAll("import.meta.url", 'import.meta.resolve("@ostrakon/crypto-lib/engine")')
      : undefined,
};

// The `ostrakon` command as it runs. Names and lines stay readable, since they appear in a server's log.
export default defineConfig({
  root: import.meta.dirname,
  plugins: [licenceNotices(), enginesPlace],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    outDir: "build",
    assetsDir: ".",
    target: "node20",
    rolldownOptions: {
      // Whatever starts one of these workers looks for it beside itself, under its own name.
      input: [
        "dist/main.js",
        "../election/protocol/dist/checkers/node-checker-worker.js",
        "../server-kit/dist/storage/drivers/sqlite-worker.js",
        "../election/ballot-box/dist/signer-worker.js",
      ],
      // The bundled packages' documentation is a large share of the packed command, and no log shows it.
      output: { comments: { legal: true, annotation: false, jsdoc: false } },
      external: (id) => !id.startsWith(".") && !isAbsolute(id) && !BUNDLED.test(id),
    },
  },
});
