import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { LANGUAGES } from "@ostrakon/locales/languages";
import { boothChunks, withoutErrorMessages } from "../scripts/booth-size.js";
import { forgeParts } from "../scripts/forge-parts.js";
import { pagesConfig } from "../scripts/pages-config.js";
import { singleFilePage } from "../scripts/single-file-page.js";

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

const config = pagesConfig(import.meta.dirname, {
  importMap: true,
  except: ["guardian.html"],
  apart: "booth.html",
  apartChunks: boothChunks,
});

export default defineConfig({
  ...config,
  plugins: [withSentences, guardianPage, forgeParts, withoutErrorMessages("apart"), ...config.plugins],
});
