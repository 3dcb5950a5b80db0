/** This machine's own build of the pages, with which a box's pages are compared. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { pageFilesShape, pagesDigest, type PageFile } from "@ostrakon/protocol";
import { inspect } from "@ostrakon/protocol/encoding";
import { ObserverError } from "../observer-error.js";
import type { Destination } from "./browsers.js";

export interface Build {
  readonly list: readonly PageFile[];
  readonly digest: string;
  readonly files: ReadonlyMap<string, Buffer>;
}

/** A file that a page can load, and what a browser would say that it is for. */
export interface Resource {
  readonly name: string;
  readonly bytes: Buffer;
  readonly destination: Destination;
}

export const sha256Of = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");

export function readBuild(folder: string): Build {
  function read(name: string): Buffer {
    try {
      return readFileSync(join(folder, name));
    } catch {
      throw new ObserverError({ code: "own-file-unreadable", params: { folder, name } });
    }
  }
  const lines = read("SHA256SUMS").toString().trimEnd().split("\n");
  const listed = inspect(
    pageFilesShape,
    lines.map((line) => ({ sha256: line.slice(0, 64), name: line.slice(66) })),
  );
  if ("flaws" in listed) throw new ObserverError({ code: "own-list-malformed", params: { folder } });
  const list = listed.value;
  const files = new Map<string, Buffer>();
  for (const { name, sha256 } of list) {
    const bytes = read(name);
    if (sha256Of(bytes) !== sha256) throw new ObserverError({ code: "own-file-changed", params: { folder, name } });
    files.set(name, bytes);
  }
  return { list, digest: pagesDigest(list), files };
}

/** `text` is the content of the file that refers to `name`. */
function destinationOf(name: string, text: string): Destination {
  if (extname(name) === ".css") return "style";
  if (extname(name) !== ".js") return "image";
  const before = text.slice(0, text.indexOf(basename(name)));
  // Vite imports a chunk by its path, and makes a URL only for a worker.
  return /new URL\(.$/.test(before.slice(-20)) ? "worker" : "script";
}

/** Lists the page, then the files that it names, and so on. A built file's name has a hash, so no match is by chance. */
export function listResources({ files }: Build, page: string): Resource[] {
  const html = files.get(`${page}.html`);
  if (!html) throw new ObserverError({ code: "own-page-missing", params: { name: `${page}.html` } });
  const resources: Resource[] = [{ name: `${page}.html`, bytes: html, destination: "document" }];
  const unseen = new Map([...files].filter(([name]) => extname(name) !== ".html"));
  for (const resource of resources) {
    // A browser loads the chunks in the import map only when a script asks for them.
    const text = resource.bytes.toString().replace(/<script type="importmap">[^<]*/, "");
    for (const [name, bytes] of unseen) {
      if (!text.includes(basename(name))) continue;
      unseen.delete(name);
      resources.push({ name, bytes, destination: destinationOf(name, text) });
    }
  }
  return resources;
}
