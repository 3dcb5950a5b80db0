import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** Adds each script's and style sheet's hash to the tag that loads it, from the bytes as they were written. */
const subresourceIntegrity = {
  name: "subresource-integrity",
  async writeBundle({ dir }, bundle) {
    const hashes = new Map();
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file))) {
      const bytes = await readFile(join(dir, name));
      hashes.set(name, `sha384-${createHash("sha384").update(bytes).digest("base64")}`);
    }
    for (const page of Object.keys(bundle).filter((file) => file.endsWith(".html"))) {
      const html = await readFile(join(dir, page), "utf8");
      const signed = (link, name) => `${link} integrity="${hashes.get(name)}"`;
      await writeFile(join(dir, page), html.replace(/(?:src|href)="\.\/([^"]+\.(?:js|css))"/g, signed));
    }
  },
};

/** The Vite settings for a folder of pages that work under any path, with no inline script or style. */
export const pagesConfig = (root, pages) => ({
  root,
  base: "./",
  plugins: [subresourceIntegrity],
  worker: { format: "es" },
  build: {
    target: "es2022",
    modulePreload: { polyfill: false },
    rolldownOptions: { input: pages.map((page) => join(root, `${page}.html`)) },
  },
});
