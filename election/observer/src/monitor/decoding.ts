/** Undoes a content encoding, but only where every browser would get the same bytes. */
import { promisify } from "node:util";
import zlib from "node:zlib";
import type { Problem } from "@ostrakon/locales/observer";

const MAX_MIB = 8;
export const MAX_BYTES = MAX_MIB * 2 ** 20;
export const TOO_LARGE: Body = { unreadable: { code: "too-large", params: { mebibytes: MAX_MIB } } };

/** An answer's decoded bytes, or the reason why they cannot be decoded. */
export type Body = Buffer | { readonly unreadable: Problem };

type Decoder = (bytes: Buffer, options: zlib.ZlibOptions, done: zlib.CompressCallback) => void;

interface Stream {
  readonly decoded: Buffer;
  /** Where the first stream ends in the encoded bytes. */
  readonly end: number;
}

async function decodeStream(decode: Decoder, bytes: Buffer): Promise<Stream> {
  const outcome: unknown = await promisify(decode)(bytes, { maxOutputLength: MAX_BYTES, info: true });
  // Node's types do not know what `info` does.
  const { buffer, engine } = outcome as { buffer: Buffer; engine: zlib.Zlib };
  return { decoded: buffer, end: engine.bytesWritten };
}

/** RFC 1952, 2.3. */
const GZIP = { header: 10, trailer: 8, checksum: 2, extra: 4, name: 8, comment: 16 };

/** `gunzip` goes on into further members, so only the deflate stream inside shows where the first one ends. */
async function decodeGzipMember(bytes: Buffer): Promise<Stream> {
  const { decoded } = await decodeStream(zlib.gunzip, bytes);
  const flags = bytes[3];
  let start = GZIP.header;
  if (flags & GZIP.extra) start += 2 + bytes.readUInt16LE(start);
  for (const text of [GZIP.name, GZIP.comment]) if (flags & text) start = bytes.indexOf(0, start) + 1;
  if (flags & GZIP.checksum) start += 2;
  const { end } = await decodeStream(zlib.inflateRaw, bytes.subarray(start));
  return { decoded, end: start + end + GZIP.trailer };
}

/** zstd is left out, because Node decodes only its first frame and Chromium decodes all of them. */
const READERS = new Map<string, (bytes: Buffer) => Promise<Stream>>([
  ["gzip", decodeGzipMember],
  ["deflate", (bytes) => decodeStream(zlib.inflate, bytes)],
  ["br", (bytes) => decodeStream(zlib.brotliDecompress, bytes)],
]);

/** `encoding` is the header's whole value, so a list of several encodings is refused. */
export async function decodeBody(bytes: Buffer, encoding: string): Promise<Body> {
  if (encoding === "identity") return bytes;
  const read = READERS.get(encoding);
  const params = { encoding: encoding.slice(0, 40) };
  if (!read) return { unreadable: { code: "unknown-encoding", params } };
  try {
    const { decoded, end } = await read(bytes);
    return end === bytes.length ? decoded : { unreadable: { code: "bytes-after-stream", params } };
  } catch (error) {
    return error instanceof RangeError ? TOO_LARGE : { unreadable: { code: "invalid-encoding", params } };
  }
}
