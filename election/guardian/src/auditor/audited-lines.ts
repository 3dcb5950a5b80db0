import { utf8ToBytes } from "@noble/hashes/utils.js";
import { sha256 } from "@ostrakon/crypto-lib/sha256";
import { demand, type BoardSource } from "@ostrakon/protocol";
import { holdsKey, writeKey, type KeyColumn } from "@ostrakon/protocol/columns";

/** The digest of each line that an audit has taken, by which a second download is known to be the same board. */
export class AuditedLines {
  length = 0;
  readonly #digests: KeyColumn = [];

  add(line: string): void {
    writeKey(this.#digests, this.length++, sha256(utf8ToBytes(line)));
  }

  /** The lines of `source`, with a refusal in place of the first that is not the audited one. */
  guard(source: BoardSource): BoardSource {
    const isAudited = (position: number, line: string): boolean =>
      position < this.length && holdsKey(this.#digests, position, sha256(utf8ToBytes(line)));
    return async function* (from) {
      let position = from;
      for await (const line of source(from)) {
        const fits = isAudited(position++, line);
        demand(fits, "broken-chain", "The ballot box gave another board than the one that you have checked.");
        yield line;
      }
    };
  }
}
