import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { LANGUAGES } from "@ostrakon/locales/languages";
import { pagesConfig } from "../scripts/pages-config.js";
import { singleFilePage } from "../scripts/single-file-page.js";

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

/**
 * Writes sentences from locales/ into a page's HTML. `{{catalogue.key}}` becomes the English sentence, and
 * `{{catalogue.key in every language}}` a paragraph for each language.
 */
const withSentences = {
  name: "with-sentences",
  async transformIndexHtml(html) {
    for (const [mark, catalogue, key, inAll] of html.matchAll(/\{\{([\w-]+)\.(\w+)( in every language)?\}\}/g)) {
      const { catalogues } = await import(`@ostrakon/locales/${catalogue}/all`);
      if (typeof catalogues.en[key] !== "string") throw new Error(`locales/ has no sentence for ${mark}.`);
      const paragraph = ([tag, words]) => `<p lang="${tag}" dir="${LANGUAGES[tag].direction}">${words[key]}</p>`;
      html = html.replace(mark, () =>
        inAll ? Object.entries(catalogues).map(paragraph).join("") : catalogues.en[key],
      );
    }
    return html;
  },
};

const guardianPage = singleFilePage(join(import.meta.dirname, "guardian.html"), {
  workers: [
    join(import.meta.dirname, "src/guardian/session/worker.ts"),
    fileURLToPath(new URL("browser-worker.js", import.meta.resolve("@ostrakon/crypto-lib/kernel-workers"))),
  ],
  transformHtml: withSentences.transformIndexHtml,
});

const config = pagesConfig(import.meta.dirname, { importMap: true, except: ["guardian.html"] });

export default defineConfig({
  ...config,
  plugins: [withSentences, guardianPage, ...config.plugins],
  // Only a worker opens a voter's file.
  worker: { ...config.worker, plugins: () => [withoutForgesExtras] },
});
