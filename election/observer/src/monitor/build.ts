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

type Reference = "named" | "dynamic-import" | "new-worker";

/** The files that this one names, and how. A built file's name has a hash, so no match is by chance. */
function listReferences({ files }: Build, bytes: Buffer): { name: string; bytes: Buffer; reference: Reference }[] {
  // A browser loads the chunks in the import map only when a script asks for them.
  const text = bytes.toString().replace(/<script type="importmap">[^<]*/, "");
  const referenceAfter = (before: string): Reference => {
    // Vite imports a chunk by its path, and makes a URL only for a worker.
    if (/new URL\(.$/.test(before)) return "new-worker";
    return /import\(.\.\/$/.test(before) ? "dynamic-import" : "named";
  };
  return [...files]
    .filter(([name]) => extname(name) !== ".html")
    .flatMap(([name, content]) =>
      text
        .split(basename(name))
        .slice(0, -1)
        .map((before) => ({ name, bytes: content, reference: referenceAfter(before.slice(-20)) })),
    );
}

/** A resource, and whether a worker loads it. */
type Load = Resource & { readonly inWorker: boolean };

function listDestinations(name: string, reference: Reference, from: Load): Destination[] {
  if (extname(name) === ".css") return ["style"];
  if (extname(name) !== ".js") return ["image"];
  if (reference === "new-worker") return ["worker"];
  if (reference === "dynamic-import" || !from.inWorker) return ["script"];
  // Chromium and Firefox differ on what a worker's lazy chunk imports in turn.
  return from.destination === "script" ? ["script", "worker-import"] : ["worker-import"];
}

/**
 * Lists the page, then the files that it names, and so on. A chunk that page and workers share comes once for each
 * purpose, or a box could alter it for workers alone.
 */
export function listResources(build: Build, page: string): Resource[] {
  const html = build.files.get(`${page}.html`);
  if (!html) throw new ObserverError({ code: "own-page-missing", params: { name: `${page}.html` } });
  const first: Load = { name: `${page}.html`, bytes: html, destination: "document", inWorker: false };
  const loads = new Map([["", first]]);
  const references = new Map<string, ReturnType<typeof listReferences>>();
  for (const from of loads.values()) {
    const named = references.get(from.name) ?? listReferences(build, from.bytes);
    references.set(from.name, named);
    for (const { name, bytes, reference } of named) {
      const inWorker = from.inWorker || reference === "new-worker";
      for (const destination of listDestinations(name, reference, from))
        loads.set(`${name} ${destination} ${inWorker}`, { name, bytes, destination, inWorker });
    }
  }
  return [...new Map([...loads.values()].map((load) => [`${load.name} ${load.destination}`, load])).values()];
}
