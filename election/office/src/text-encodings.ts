/** Text files as people save them. chardet names the encoding, and iconv-lite decodes it. */
import { Buffer } from "node:buffer";
import { analyse } from "chardet";
import { encodingExists, getDecoder } from "iconv-lite";
import { abridge, excerpt, problem, type InputProblem } from "./file-problem.js";
import { OfficeError } from "./office-error.js";

export interface DecodedText {
  /** With composed accents, and `\n` for every line end. */
  readonly text: string;
  readonly encoding: string;
}

export class EncodingError extends OfficeError {}

/** chardet takes a third of a second for each megabyte. */
const SAMPLE_BYTES = 2 ** 16;
const PIECE_BYTES = 2 ** 20;
const LONG_ASCII = /([^\x80-\xff]{32})[^\x80-\xff]+([^\x80-\xff]{32})/g;
/** The sample is repeated, because with fewer than four accents chardet can prefer an older encoding to valid UTF-8. */
const COPIES = 4;
/** chardet names the ISO encoding where people use its Windows relative. Read as ISO-8859-2, Windows' ą would be š. */
const USUAL_NAMES: Readonly<Partial<Record<string, string>>> = {
  ASCII: "utf-8",
  "ISO-8859-1": "windows-1252",
  "ISO-8859-2": "windows-1250",
  "ISO-8859-7": "windows-1253",
};

export function detectEncoding(bytes: Uint8Array): string {
  // Without this cut, the sample of a long list could end before its first accent.
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let shortened = "";
  for (let at = 0; at < buffer.length && shortened.length < SAMPLE_BYTES; at += PIECE_BYTES)
    shortened += buffer.toString("latin1", at, at + PIECE_BYTES).replace(LONG_ASCII, "$1 $2");
  const sample = Buffer.alloc(
    Math.min(COPIES * shortened.length, SAMPLE_BYTES),
    shortened.slice(0, SAMPLE_BYTES),
    "latin1",
  );
  const [{ name }] = analyse(sample);
  return USUAL_NAMES[name] ?? name.toLowerCase();
}

/**
 * Gives a file's text as `decodeFile` does, in pieces of whole lines. Throws an EncodingError if there is no such encoding,
 * or if the bytes are not text in it.
 */
export function* decodePieces(bytes: Uint8Array, encoding: string): Iterable<string> {
  if (!encodingExists(encoding)) throw new EncodingError(problem("unknown-encoding", { encoding: excerpt(encoding) }));
  const decoder = getDecoder(encoding, { fatal: true });
  let rest = "";
  for (let at = 0, isLast = false; !isLast; at += PIECE_BYTES) {
    isLast = at + PIECE_BYTES >= bytes.length;
    let text: string;
    try {
      text = decoder.write(bytes.subarray(at, at + PIECE_BYTES)) + ((isLast ? decoder.end() : undefined) ?? "");
    } catch {
      throw new EncodingError(problem("invalid-text", { encoding }));
    }
    if (text.includes("\0")) throw new EncodingError(problem("not-text"));
    // A carriage return at the very end may be the first half of a line end.
    const end = isLast ? text.length : 1 + Math.max(text.lastIndexOf("\n"), text.slice(0, -1).lastIndexOf("\r"));
    if (end > 0 || isLast) {
      yield (rest + text.slice(0, end)).replace(/\r\n?/g, "\n").normalize();
      rest = "";
    }
    rest += text.slice(end);
  }
}

/** Throws an EncodingError if there is no such encoding, or if the bytes are not text in it. */
export const decodeFile = (bytes: Uint8Array, encoding = detectEncoding(bytes)): DecodedText => ({
  text: [...decodePieces(bytes, encoding)].join(""),
  encoding,
});

export const decodeText = (bytes: Uint8Array): string => decodeFile(bytes).text;

const FIELD_END = /[,;:\t|"\n{}]/;
const MAX_CONTEXT_LENGTH = 25;

/** A guess among the older encodings can be wrong, so this warning shows each letter beyond ASCII in a word of the file. */
export const findEncodingGuess = ({ text, encoding }: DecodedText): InputProblem | undefined =>
  findEncodingGuessIn([text], encoding);

/** The same for a text in pieces of whole lines. */
export function findEncodingGuessIn(pieces: Iterable<string>, encoding: string): InputProblem | undefined {
  if (encoding.startsWith("utf")) return undefined;
  const samples: string[] = [];
  const shown = new Set<string>();
  for (const text of pieces) {
    for (const { 0: letter, index } of text.matchAll(/[\u0080-\uffff]/g)) {
      if (shown.has(letter)) continue;
      const before =
        text
          .slice(Math.max(0, index - MAX_CONTEXT_LENGTH), index)
          .split(FIELD_END)
          .at(-1) ?? "";
      const sample = before + text.slice(index, index + MAX_CONTEXT_LENGTH).split(FIELD_END)[0];
      for (const unit of sample.split("")) shown.add(unit);
      samples.push(sample.trim());
    }
  }
  return samples.length > 0 ? problem("guessed-encoding", { encoding, ...abridge(samples) }) : undefined;
}

const LONGEST_MARK = 4;

/**
 * Turns a record, backup or receipt back into UTF-8, in case a Windows shell has saved it as UTF-16. Each of these
 * begins in ASCII, so its first bytes show its encoding.
 */
export async function* inUtf8(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let decoder: ReturnType<typeof getDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= getDecoder(detectEncoding(chunk.subarray(0, LONGEST_MARK)));
    yield Buffer.from(decoder.write(chunk));
  }
  yield Buffer.from(decoder?.end() ?? "");
}
