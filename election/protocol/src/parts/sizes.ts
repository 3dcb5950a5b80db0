/** How large parts are, and how large they may be. A booth applies none of this: the board does, and an officer's check. */
import { groups } from "@ostrakon/crypto-lib";
import { isPlain, markCountOf } from "../contests/contest-kinds.js";
import { flawAt, type Flaw } from "../encoding/flaws.js";
import type { Contest, Manifest } from "../manifest/manifest.js";
import { partLayoutOf, type PartRules } from "./layout.js";

/** One ballot's parts together. The box makes room for this much in a message. */
export const MAX_PARTS_BYTES = 2 ** 21;
/** One ballot's parts have this many marks at most, or the link for checking it would not fit a QR code. */
const MAX_PARTS_MARKS = 1500;
/** Rounds and pairs grow with the square of a contest's options, and all stand in one result. */
const MAX_RANKED_SQUARES = 20_000;

export interface PartSize {
  readonly elements: number;
  /** Each takes a verifier two products of two powers, and a row's proof one. */
  readonly statements: number;
  /** No more than this of a ballot's JSON. */
  readonly bytes: number;
}

export function sizeOfPart(rules: PartRules, contest: Contest): PartSize {
  const { elementBytes, scalarBytes } = groups[rules.group];
  const { widths, constraints } = partLayoutOf(rules, contest);
  const elements = widths.reduce((sum, width) => sum + 1 + width, 0);
  const statements = constraints.reduce((sum, { values }) => sum + values.length, 0) || 1;
  return { elements, statements, bytes: 32 + elements * (2 * elementBytes + 4) + statements * (4 * scalarBytes + 10) };
}

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** For a manifest that has no other flaw. */
export function* findSizeFlaws(manifest: Manifest): Iterable<Flaw> {
  const parts = manifest.contests.filter((contest) => !isPlain(contest));
  if (
    sum(parts.map(({ type, options, seats }) => (type === "ranked" ? Math.max(options.length, seats) ** 2 : 0))) >
    MAX_RANKED_SQUARES
  )
    yield flawAt(["contests"], "rankings-too-large", { limit: MAX_RANKED_SQUARES });
  const tooLarge = manifest.voterGroups.find(({ contests }) => {
    const own = parts.filter(({ id }) => contests.includes(id));
    const marks = sum(own.map(markCountOf));
    return marks > MAX_PARTS_MARKS || sum(own.map((contest) => sizeOfPart(manifest, contest).bytes)) > MAX_PARTS_BYTES;
  });
  if (tooLarge) yield flawAt(["contests"], "ballot-too-large", { id: tooLarge.id });
}
