/** What the readers of an officer's files report. Each code has its sentence in one of four catalogues in locales/. */
import type { Problem as ElectionFileProblem } from "@ostrakon/locales/election-file";
import type { Problem as ManifestProblem } from "@ostrakon/locales/manifest";
import type { Problem as EncodingProblem } from "@ostrakon/locales/text-encoding";
import type { Problem as VoterListProblem } from "@ostrakon/locales/voter-list";
import { toProblem, type CodeAndParams } from "@ostrakon/protocol/encoding";

export type InputProblem = ElectionFileProblem | ManifestProblem | EncodingProblem | VoterListProblem;
export type ProblemArguments = CodeAndParams<InputProblem>;

/** A mistake in an election file or a voter list. */
export type FileProblem = InputProblem & {
  /** Counts from 1. */
  readonly line: number;
  /** In an election file, the names of settings and the indexes in lists that lead to the mistake. */
  readonly path?: readonly PropertyKey[];
};

/** Something that the officer should know about a file, with the lines that it concerns if there are any. */
export type Note = InputProblem & { readonly lines?: readonly number[] };

/** What a reader returns in place of a value. */
export interface Failure {
  readonly problem: InputProblem;
}

export const problem = toProblem<InputProblem>;

export const failure = (...cause: ProblemArguments): Failure => ({ problem: problem(...cause) });

/** One note about all these lines, or none if there are no lines. */
export const noteOn = (lines: readonly number[], ...cause: ProblemArguments): Note[] =>
  lines.length > 0 ? [{ ...problem(...cause), lines }] : [];

const MAX_QUOTED_LENGTH = 60;
export const MAX_LISTED = 8;

/** A text from a file, cut to a length that a message can quote. */
export const excerpt = (text: string): string =>
  text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;

/** The params for a list of any length: its first few items, and how many more there are. */
export const abridge = (
  items: readonly (string | number)[],
  limit = MAX_LISTED,
): { names: string[]; more: number } => ({
  names: items.slice(0, limit).map((item) => excerpt(String(item))),
  more: Math.max(0, items.length - limit),
});
