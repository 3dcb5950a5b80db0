/** A selection in which a voter may also write names. Its marks are the selection's, the number of names, and the names. */
import { range } from "@ostrakon/crypto-lib";
import { flawAt } from "../encoding/flaws.js";
import { MAX_NAME_BYTES } from "../manifest/limits.js";
import { namesIn, selectedIn } from "./answer.js";
import type { ContestKind } from "./contest-kind.js";

/**
 * Controls, halves of surrogate pairs, and marks that turn or hide text, but not the joiners that Persian and Hindi need.
 * The ranges are fixed, so that every runtime finds the same names valid.
 */
// eslint-disable-next-line no-control-regex
const UNWANTED = /[\0-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ud800-\udfff\ufeff]/gu;

const utf8 = new TextEncoder();

/** A name as it is typed or pasted, in the form that goes onto a ballot. It may still be empty or too long. */
export const tidyName = (typed: string): string =>
  typed.replace(/\s/g, " ").replace(UNWANTED, "").normalize().replace(/ +/g, " ").trim();

export const isWrittenName = (text: string): boolean =>
  /^[^ ]+(?: [^ ]+)*$/.test(text) && text.search(UNWANTED) < 0 && utf8.encode(text).length <= MAX_NAME_BYTES;

/** The name's bytes, and then zeros. */
export function encodeName(name = ""): number[] {
  const bytes = new Uint8Array(MAX_NAME_BYTES);
  utf8.encodeInto(name, bytes);
  return [...bytes];
}

/** The text in line number `line` of the names' bytes. */
export const decodeName = (bytes: readonly number[], line: number): string =>
  new TextDecoder()
    .decode(Uint8Array.from(bytes.slice(line * MAX_NAME_BYTES, (line + 1) * MAX_NAME_BYTES)))
    .split("\0", 1)[0];

export const withWriteIns = (kind: ContestKind): ContestKind => ({
  ...kind,
  *findFlaws(contest, at) {
    const { writeIns = 0, choose, ties } = contest;
    yield* kind.findFlaws(contest, at);
    if (writeIns > choose.max) yield flawAt([...at, "writeIns"], "more-names-than-choices", { count: choose.max });
    // The office gives the merged candidates their names once the lot is known, and could pick lucky ones.
    if (ties) yield flawAt([...at, "ties"], "lot-with-write-ins");
  },
  encode(contest, answer) {
    const { writeIns = 0 } = contest;
    const names = [...new Set(namesIn(answer))].filter(isWrittenName).slice(0, writeIns);
    return [...kind.encode(contest, answer), names.length, ...range(writeIns).flatMap((i) => encodeName(names[i]))];
  },
  decode(contest, marks) {
    const { options, writeIns = 0 } = contest;
    const [count, ...bytes] = marks.slice(options.length);
    const names = range(Math.min(count, writeIns)).map((line) => decodeName(bytes, line));
    return { options: selectedIn(kind.decode(contest, marks)), names };
  },
});
