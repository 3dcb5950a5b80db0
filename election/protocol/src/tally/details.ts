/** What a result says about a contest beside its counts, where the counts alone do not decide it (docs/counting.md). */
import * as z from "zod/mini";
import type { Rounds } from "@ostrakon/counting";
import { whole } from "../encoding/shapes.js";

export interface Spelling {
  readonly text: string;
  /** On how many ballots it stands. */
  readonly votes: number;
}

/** The spellings that count for one person. */
export interface WrittenCandidate {
  /** A listed option's id, or else a name. */
  readonly option?: string;
  readonly name?: string;
  /** How many ballots have one of the spellings. A listed option has these on top of its count. */
  readonly votes: number;
  readonly spellings: readonly Spelling[];
}

export interface WriteIns {
  /** How many names were written in. */
  readonly votes: number;
  /** Absent if so few could not change the outcome, and were never decrypted. */
  readonly opened?: {
    /** Most votes first. */
    readonly candidates: readonly WrittenCandidate[];
    /** The spellings that the office has ruled out. */
    readonly void: readonly Spelling[];
    /** Names that were no valid text, repeated on their ballot, or too rare to be among those listed. */
    readonly unlisted: number;
  };
}

/** Options are indices into the contest's own. Every number of ballots is a sum of weights. */
export interface Details {
  /** Under `irv`, `stv` and `meek`. */
  readonly count?: Rounds;
  /** Under `schulze`: how many ballots prefer option i to option j. */
  readonly pairs?: readonly (readonly number[])[];
  /** Under `majority-judgment`: how many ballots give option i grade j. */
  readonly grades?: readonly (readonly number[])[];
  /** If the contest's rankings were shuffled: how many rows were no valid vote. */
  readonly invalid?: number;
  readonly writeIns?: WriteIns;
}

/** By contest id. */
export type DetailsByContest = Readonly<Record<string, Details>>;

/** On a board, details are held against what the count gives. A status is not signed, so no shape would make it true. */
export const detailsShape = z.record(
  z.string(),
  z.custom<Details>((value: unknown) => typeof value === "object" && value !== null),
);

/** By contest id, what was written in, with the most frequent first. */
export const spellingsShape = z.record(z.string(), z.array(z.object({ text: z.string(), votes: whole(1) })));
export type SpellingsByContest = z.infer<typeof spellingsShape>;
