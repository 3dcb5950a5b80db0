// The Vite plugins that tie a build's files to their hashes (docs/code-integrity.md).
import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";

/** The chunks that a page's own thread can load. Those that only a worker loads are not among them. */
function chunksBehind(bundle, entries) {
  const found = new Set(entries);
  for (const name of found) {
    const { imports = [], dynamicImports = [] } = bundle[name];
    for (const next of [...imports, ...dynamicImports]) found.add(next);
  }
  return [...found];
}

/**
 * Adds each script's and style sheet's hash to the tag that loads it, from the bytes as they were written. With
 * `importMap`, chunks that have no tag get theirs there, and the page's policy must then allow that map.
 */
export const subresourceIntegrity = ({ importMap }) => ({
  name: "subresource-integrity",
  async writeBundle({ dir }, bundle) {
    const hashes = new Map();
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file))) {
      const bytes = await readFile(join(dir, name));
      hashes.set(name, `sha384-${createHash("sha384").update(bytes).digest("base64")}`);
    }
    for (const page of Object.keys(bundle).filter((file) => file.endsWith(".html"))) {
      const tagged = [];
      let html = await readFile(join(dir, page), "utf8");
      html = html.replace(/(?:src|href)="\.\/([^"]+\.(?:js|css))"/g, (link, name) => {
        tagged.push(name);
        return `${link} integrity="${hashes.get(name)}"`;
      });
      const lazy = chunksBehind(bundle, tagged).filter((name) => !tagged.includes(name));
      if (importMap && lazy.length > 0) {
        const integrity = Object.fromEntries(lazy.sort().map((name) => [`./${name}`, hashes.get(name)]));
        // A browser may ignore a map that comes after a module.
        html = html.replace("<script", `<script type="importmap">${JSON.stringify({ integrity })}</script>\n    $&`);
      }
      await writeFile(join(dir, page), html);
    }
  },
});

/** Writes SHA256SUMS, as `sha256sum` would for every file in the order of their names' bytes. */
export const pageList = {
  name: "page-list",
  writeBundle: {
    // The pages are not final until their hashes are in.
    order: "post",
    sequential: true,
    async handler({ dir }) {
      // The folder may also have the files of an earlier build.
      const names = (await readdir(dir, { recursive: true, withFileTypes: true }))
        .filter((entry) => entry.isFile() && entry.name !== "SHA256SUMS")
        .map(({ parentPath, name }) => relative(dir, join(parentPath, name)).replaceAll(sep, "/"));
      let list = "";
      for (const name of names.sort()) {
        const bytes = await readFile(join(dir, name));
        list += `${createHash("sha256").update(bytes).digest("hex")}  ${name}\n`;
      }
      await writeFile(join(dir, "SHA256SUMS"), list);
    },
  },
};
