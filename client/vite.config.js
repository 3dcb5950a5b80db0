import { defineConfig } from "vite";
import { pagesConfig } from "../scripts/pages-config.js";

const NOTHING = "\0nothing";

/** What node-forge hangs on its objects, where no bundler can drop it, and that reading a keystore never calls. */
const UNUSED_IN_FORGE =
  /^(util\.(DataBuffer|binary|text|..code64|..flate|\w+Items?|format\w*|bytes\w+IP\w*|estimateCores)|modes\.(ecb|cfb|ofb|ctr|gcm))\b/;

/** node-forge always loads parts for printing ASN.1, for Base58 and more. A vote with a certificate has no bytes to spare. */
const withoutForgesExtras = {
  name: "without-forges-extras",
  enforce: "pre",
  resolveId: (source, importer) =>
    /[/\\]node-forge[/\\]/.test(importer) && ["./oids", "./baseN"].includes(source) ? NOTHING : undefined,
  load: (id) => (id === NOTHING ? "module.exports = {};" : undefined),
  transform(code, id) {
    if (!/[/\\]node-forge[/\\]lib[/\\](util|cipherModes)\.js$/.test(id)) return undefined;
    const statements = this.parse(code).body.map(({ start, end }) => code.slice(start, end));
    return statements.filter((statement) => !UNUSED_IN_FORGE.test(statement)).join("\n");
  },
};

const config = pagesConfig(import.meta.dirname, { importMap: true });

export default defineConfig({
  ...config,
  // Only a worker opens a voter's file.
  worker: { ...config.worker, plugins: () => [withoutForgesExtras] },
});
