/** This machine's own build of the pages, which is what a box is held against. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { inspect, pageFilesShape, pagesDigest, type PageFile } from "@ostrakon/protocol";
import { ObserverError } from "../observer-error.js";
import type { Destination } from "./browsers.js";

export interface Build {
  readonly list: readonly PageFile[];
  readonly digest: string;
  readonly files: ReadonlyMap<string, Buffer>;
}

/** A file that a page can load, and what a browser would say that it is for. */
export interface Part {
  readonly name: string;
  readonly bytes: Buffer;
  readonly destination: Destination;
}

export const sha256Of = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");

export function readBuild(folder: string): Build {
  const damaged = (fault: string): ObserverError =>
    new ObserverError(`This machine's own pages in ${folder} are damaged: ${fault}. Install or build Ostrakon afresh.`);
  function read(name: string): Buffer {
    try {
      return readFileSync(join(folder, name));
    } catch {
      throw damaged(`${name} cannot be read`);
    }
  }
  const lines = read("SHA256SUMS").toString().trimEnd().split("\n");
  const listed = inspect(
    pageFilesShape,
    lines.map((line) => ({ sha256: line.slice(0, 64), name: line.slice(66) })),
  );
  if ("flaws" in listed) throw damaged("SHA256SUMS is not a list of hashes");
  const list = listed.value;
  const files = new Map<string, Buffer>();
  for (const { name, sha256 } of list) {
    const bytes = read(name);
    if (sha256Of(bytes) !== sha256) throw damaged(`${name} does not have its hash in SHA256SUMS`);
    files.set(name, bytes);
  }
  return { list, digest: pagesDigest(list), files };
}

/** `text` is that of the file which names this one. */
function destinationOf(name: string, text: string): Destination {
  if (extname(name) === ".css") return "style";
  if (extname(name) !== ".js") return "image";
  const before = text.slice(0, text.indexOf(basename(name)));
  // Vite imports a chunk by its path, and makes a URL only for a worker.
  return /new URL\(.$/.test(before.slice(-20)) ? "worker" : "script";
}

/** The page, then what it names, and so on. A built file's name holds a hash, so it occurs nowhere by chance. */
export function partsOf({ files }: Build, page: string): Part[] {
  const html = files.get(`${page}.html`);
  if (!html) throw new ObserverError(`This machine's own pages lack ${page}.html. Install or build Ostrakon afresh.`);
  const parts: Part[] = [{ name: `${page}.html`, bytes: html, destination: "document" }];
  const unseen = new Map([...files].filter(([name]) => extname(name) !== ".html"));
  for (const part of parts) {
    // A browser comes to the chunks in the import map only when a script asks for them.
    const text = part.bytes.toString().replace(/<script type="importmap">[^<]*/, "");
    for (const [name, bytes] of unseen) {
      if (!text.includes(basename(name))) continue;
      unseen.delete(name);
      parts.push({ name, bytes, destination: destinationOf(name, text) });
    }
  }
  return parts;
}
