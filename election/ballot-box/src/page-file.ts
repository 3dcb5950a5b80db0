import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import type { Request, Response } from "express";
import { contentTypeOf } from "@ostrakon/server-kit/pages";

/** The box compresses the files itself, since the output differs between versions of Node and builds must not. */
const COMPRESSORS = {
  // Quality 9 saves a quarter of a percent, and takes ten times as long. The first voter would wait for it.
  br: (bytes: Buffer) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 7 } }),
  gzip: (bytes: Buffer) => promisify(gzip)(bytes, { level: 9 }),
};
type Encoding = keyof typeof COMPRESSORS;
const ENCODINGS = Object.keys(COMPRESSORS) as Encoding[];

/** A built file, read once: a build beside a running box must not change what voters get. */
export class PageFile {
  readonly bytes: Buffer;
  readonly #headers: Record<string, string>;
  readonly #compressed: Partial<Record<Encoding, Promise<Buffer>>> = {};

  constructor(path: string, caching: string) {
    this.bytes = readFileSync(path);
    this.#headers = {
      "Content-Type": contentTypeOf(path),
      // A proxy that minified a file would break its hash.
      "Cache-Control": `${caching}, no-transform`,
      ETag: `W/"${createHash("sha256").update(this.bytes).digest("base64url")}"`,
    };
  }

  async send(request: Request, response: Response): Promise<void> {
    // Asked for both at once, Express would pick the one that a browser names first, which is gzip.
    const encoding = ENCODINGS.find((each) => request.acceptsEncodings(each));
    const body = encoding ? await (this.#compressed[encoding] ??= COMPRESSORS[encoding](this.bytes)) : this.bytes;
    if (encoding) response.set("Content-Encoding", encoding);
    response.set(this.#headers).vary("Accept-Encoding").send(body);
  }
}
