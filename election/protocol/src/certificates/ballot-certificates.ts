/** The certificates that ballots depend on, kept so that a revocation list finds its ballots without a walk over all. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { readLink, readNumber, writeLink, writeWhole, type WholeColumn } from "../columns/columns.js";
import { appendKey, createKeyTable, findKey } from "../columns/key-table.js";
import type { Dependencies, RevocationLists } from "./revocation-lists.js";

/** A serial number can be longer than a key. */
const digestOfSerial = (serial: string): string => bytesToHex(sha256(utf8ToBytes(serial)));

const withOwnSerial = (dependencies: Dependencies, serial: string): Dependencies =>
  dependencies.map((each) => (each.isOwn ? { ...each, serial } : each));

/** Ballots are known here by the numbers that the caller gives them. */
export class BallotCertificates {
  /** Dependencies without the voter's own serial number. An authority's voters mostly share one such path. */
  readonly #paths: Dependencies[] = [];
  readonly #pathNumbers = new Map<string, number>();
  /** A row for each ballot: the voter's serial number, the ballot, its path, and the row before with that serial number. */
  readonly #serials = createKeyTable();
  readonly #ballot: WholeColumn = [];
  readonly #path: WholeColumn = [];
  readonly #earlier: WholeColumn = [];

  add(ballot: number, dependencies: Dependencies): void {
    const name = JSON.stringify(withOwnSerial(dependencies, ""));
    const path = this.#pathNumbers.get(name) ?? this.#paths.push(withOwnSerial(dependencies, "")) - 1;
    this.#pathNumbers.set(name, path);
    const serial = digestOfSerial(dependencies.find(({ isOwn }) => isOwn)?.serial ?? "");
    const earlier = findKey(this.#serials, serial);
    const row = appendKey(this.#serials, serial);
    writeWhole(this.#ballot, row, ballot);
    writeWhole(this.#path, row, path);
    writeLink(this.#earlier, row, earlier);
  }

  /** The ballots that depend on an authority which `lists` revoke, or on one of `serials` that they revoke. */
  findRevoked(lists: RevocationLists, serials: Iterable<string>): Set<number> {
    const found = new Set(this.#findOnPaths((path) => lists.revokesAny(path.filter(({ isOwn }) => !isOwn))));
    for (const serial of new Set(serials)) {
      let row = findKey(this.#serials, digestOfSerial(serial));
      for (; row !== undefined; row = readLink(this.#earlier, row)) {
        const dependencies = withOwnSerial(this.#paths[readNumber(this.#path, row)], serial);
        if (lists.revokesAny(dependencies)) found.add(readNumber(this.#ballot, row));
      }
    }
    return found;
  }

  /** The ballots for whose certificates `lists` do not vouch at `time`. That does not depend on a serial number. */
  findUnchecked(lists: RevocationLists | undefined, time: string): Iterable<number> {
    return this.#findOnPaths((path) => !lists?.vouchesFor(path, time));
  }

  *#findOnPaths(matches: (path: Dependencies) => boolean): Iterable<number> {
    const isMatch = this.#paths.map(matches);
    if (!isMatch.includes(true)) return;
    for (let row = 0; row < this.#serials.size; row++)
      if (isMatch[readNumber(this.#path, row)]) yield readNumber(this.#ballot, row);
  }
}
