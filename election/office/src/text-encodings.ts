/** Text files as people save them. chardet names the encoding, and iconv-lite decodes it. */
import { Buffer } from "node:buffer";
import { analyse } from "chardet";
import { decode, encodingExists, getDecoder } from "iconv-lite";
import { OfficeError } from "./office-error.js";
import { listed, quoted } from "./voter-list/wording.js";

export interface DecodedText {
  /** With composed accents, and `\n` for every line end. */
  readonly text: string;
  readonly encoding: string;
}

export class EncodingError extends OfficeError {}

/** chardet takes a third of a second for each megabyte. */
const SAMPLE_BYTES = 2 ** 16;
const LONG_ASCII = /([^\x80-\xff]{32})[^\x80-\xff]+([^\x80-\xff]{32})/g;
/** With fewer than four accents to go by, chardet can prefer an older encoding to valid UTF-8. */
const COPIES = 4;
/** chardet gives a family's narrowest name, and people save in its common one. As ISO-8859-2, Windows' ą is š. */
const USUAL_NAMES: Readonly<Partial<Record<string, string>>> = {
  ASCII: "utf-8",
  "ISO-8859-1": "windows-1252",
  "ISO-8859-2": "windows-1250",
  "ISO-8859-7": "windows-1253",
};

function encodingOf(bytes: Uint8Array): string {
  // Without this cut, the sample of a long list could end before its first accent.
  const telling = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    .toString("latin1")
    .replace(LONG_ASCII, "$1 $2");
  const sample = Buffer.alloc(
    Math.min(COPIES * telling.length, SAMPLE_BYTES),
    telling.slice(0, SAMPLE_BYTES),
    "latin1",
  );
  const [{ name }] = analyse(sample);
  return USUAL_NAMES[name] ?? name.toLowerCase();
}

/** Throws an EncodingError if there is no such encoding, or if the bytes are not text in it. */
export function decodeFile(bytes: Uint8Array, encoding = encodingOf(bytes)): DecodedText {
  if (!encodingExists(encoding)) throw new EncodingError(`There is no encoding ${quoted(encoding)}.`);
  let text: string;
  try {
    text = decode(bytes, encoding, { fatal: true });
  } catch {
    throw new EncodingError(`The file is not valid text in ${encoding}.`);
  }
  if (text.includes("\0"))
    throw new EncodingError("This is not a text file, or it is UTF-16 without a byte order mark.");
  return { text: text.replace(/\r\n?/g, "\n").normalize(), encoding };
}

export const decodeText = (bytes: Uint8Array): string => decodeFile(bytes).text;

const FIELD_END = /[,;:\t|"\n]/;
const MOST_AROUND = 25;

/** Nothing but the letters tells the older encodings apart, so their author is shown a name for each such letter. */
export function describeGuess({ text, encoding }: DecodedText): string | undefined {
  if (encoding.startsWith("utf")) return undefined;
  const samples: string[] = [];
  const shown = new Set<string>();
  for (const { 0: letter, index } of text.matchAll(/[\u0080-\uffff]/g)) {
    if (shown.has(letter)) continue;
    const before =
      text
        .slice(Math.max(0, index - MOST_AROUND), index)
        .split(FIELD_END)
        .at(-1) ?? "";
    const sample = before + text.slice(index, index + MOST_AROUND).split(FIELD_END)[0];
    for (const unit of sample.split("")) shown.add(unit);
    samples.push(quoted(sample.trim()));
  }
  if (samples.length === 0) return undefined;
  return `The file is not Unicode. It was read as ${encoding}, which gives ${listed(samples)}.`;
}

const LONGEST_MARK = 4;

/**
 * A record, backup or receipt in the UTF-8 that it was written in, though a Windows shell has saved it as UTF-16.
 * Each begins in ASCII, so its first bytes say all that there is to know.
 */
export async function* inUtf8(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let decoder: ReturnType<typeof getDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= getDecoder(encodingOf(chunk.subarray(0, LONGEST_MARK)));
    yield Buffer.from(decoder.write(chunk));
  }
  yield Buffer.from(decoder?.end() ?? "");
}
