/** An xlsx file is a zip archive of XML parts. */
import { posix } from "node:path";
import { unescape } from "node:querystring";
import { unzipSync, type UnzipFileFilter } from "fflate";
import { Parser } from "saxen";
import { checkSize, MAX_UNZIPPED_BYTES } from "./limits.js";
import { VoterListError } from "./list.js";

export interface XmlVisitor {
  /** Names come without their prefix. An attribute that is missing is "". */
  readonly open?: (name: string, attribute: (name: string) => string) => void;
  /** `text` is what the element holds, if it has no children. */
  readonly close?: (name: string, text: string) => void;
}

export interface Archive {
  readonly has: (path: string) => boolean;
  readonly visit: (path: string, visitor: XmlVisitor) => void;
}

export const damaged = (): VoterListError => new VoterListError("damaged-workbook");

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** The parser copies an unfinished tag again with each piece, so smaller ones would let an endless tag take minutes. */
const PIECE_BYTES = 2 ** 24;

function visitXml(xml: Uint8Array, { open, close }: XmlVisitor): void {
  const parser = new Parser();
  let [text, depth] = ["", 0];
  parser.on("openTag", (name, attributes, decode) => {
    text = "";
    checkSize({ depth: ++depth });
    open?.(localName(name), (wanted) => {
      const all = attributes();
      const key = Object.keys(all).find((each) => localName(each) === wanted);
      return key === undefined ? "" : decode(all[key]);
    });
  });
  parser.on("text", (piece, decode) => (text += decode(piece)));
  parser.on("cdata", (piece) => (text += piece));
  parser.on("closeTag", (name) => {
    depth--;
    close?.(localName(name), text);
  });
  parser.on("error", () => {
    throw damaged();
  });
  // As one string, a sheet would take up to twice its size again.
  const decoder = new TextDecoder();
  for (let at = 0; at < xml.length; at += PIECE_BYTES)
    parser.write(decoder.decode(xml.subarray(at, at + PIECE_BYTES), { stream: at + PIECE_BYTES < xml.length }));
  parser.end();
  // A sheet that stops half-way must not pass for a shorter list.
  if (depth !== 0) throw damaged();
}

/** Names of parts are equal whatever their case and escapes, and some writers put in Windows' backslashes. */
const partName = (path: string): string => posix.join("/", unescape(path).replaceAll("\\", "/")).toLowerCase();

export function openArchive(bytes: Uint8Array): Archive {
  const unzip = (filter: UnzipFileFilter): Uint8Array[] => {
    try {
      return Object.values(unzipSync(bytes, { filter }));
    } catch {
      throw damaged();
    }
  };
  const entries = new Map<string, string>();
  let size = 0;
  unzip(({ name, originalSize }) => {
    entries.set(partName(name), name);
    size += originalSize;
    return false;
  });
  if (size > MAX_UNZIPPED_BYTES)
    throw new VoterListError("workbook-too-large", { mebibytes: MAX_UNZIPPED_BYTES / 2 ** 20 });
  return {
    has: (path) => entries.has(partName(path)),
    visit(path, visitor) {
      const entry = entries.get(partName(path));
      // Each part is unzipped once, or a small workbook could name one large sheet a million times.
      if (!entries.delete(partName(path))) throw damaged();
      visitXml(unzip(({ name }) => name === entry)[0], visitor);
    },
  };
}
