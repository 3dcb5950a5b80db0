/** Undoes a content encoding, but only where every browser would get the same bytes. */
import { promisify } from "node:util";
import zlib from "node:zlib";

const MAX_MIB = 8;
export const MAX_BYTES = MAX_MIB * 2 ** 20;
export const TOO_LARGE = `It is larger than ${MAX_MIB} MiB.`;

/** Decoded, or why that cannot be done. */
export type Body = Buffer | { readonly unreadable: string };

type Decoder = (bytes: Buffer, options: zlib.ZlibOptions, done: zlib.CompressCallback) => void;

interface Stream {
  readonly decoded: Buffer;
  /** Where the first stream ends in the encoded bytes. */
  readonly end: number;
}

async function streamIn(decode: Decoder, bytes: Buffer): Promise<Stream> {
  const outcome: unknown = await promisify(decode)(bytes, { maxOutputLength: MAX_BYTES, info: true });
  // Node's types do not know what `info` does.
  const { buffer, engine } = outcome as { buffer: Buffer; engine: zlib.Zlib };
  return { decoded: buffer, end: engine.bytesWritten };
}

/** RFC 1952, 2.3. */
const GZIP = { header: 10, trailer: 8, checksum: 2, extra: 4, name: 8, comment: 16 };

/** `gunzip` goes on into further members, so only the deflate stream inside shows where the first one ends. */
async function gzipMemberIn(bytes: Buffer): Promise<Stream> {
  const { decoded } = await streamIn(zlib.gunzip, bytes);
  const flags = bytes[3];
  let start = GZIP.header;
  if (flags & GZIP.extra) start += 2 + bytes.readUInt16LE(start);
  for (const text of [GZIP.name, GZIP.comment]) if (flags & text) start = bytes.indexOf(0, start) + 1;
  if (flags & GZIP.checksum) start += 2;
  const { end } = await streamIn(zlib.inflateRaw, bytes.subarray(start));
  return { decoded, end: start + end + GZIP.trailer };
}

/** Not zstd, of which Node decodes one frame and Chromium all. */
const READERS = new Map<string, (bytes: Buffer) => Promise<Stream>>([
  ["gzip", gzipMemberIn],
  ["deflate", (bytes) => streamIn(zlib.inflate, bytes)],
  ["br", (bytes) => streamIn(zlib.brotliDecompress, bytes)],
]);

/** `encoding` is the whole header, so a list of several is refused. */
export async function decodeBody(bytes: Buffer, encoding: string): Promise<Body> {
  if (encoding === "identity") return bytes;
  const read = READERS.get(encoding);
  if (!read) return { unreadable: `It has an encoding that a ballot box never sends: ${encoding.slice(0, 40)}.` };
  return read(bytes).then(
    ({ decoded, end }) =>
      end === bytes.length ? decoded : { unreadable: `It goes on after the end of its ${encoding} stream.` },
    (error: unknown) => ({ unreadable: error instanceof RangeError ? TOO_LARGE : `It is not valid ${encoding}.` }),
  );
}
