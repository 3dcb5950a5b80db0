import { problem, type FileProblem, type Note, type ProblemArguments } from "../file-problem.js";
import { OfficeError } from "../office-error.js";
import type { Listing } from "../packed-list.js";

/** What a column can hold. */
export const COLUMN_ROLES = [
  "id",
  "email",
  "name",
  "first-name",
  "last-name",
  "weight",
  "group",
  "language",
  "withheld",
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** A voter as the list gives them. A field that the list leaves out is "". */
export interface ListedVoter {
  line: number;
  id: string;
  email: string;
  name: string;
  weight: number;
  group: string;
  language: string;
  /** Whether the voter's code is held back. Absent unless a column says so. */
  withheld?: boolean;
  /** The columns that voting has no use for, by their headings. Every voter of a list has the same keys. */
  extra: Record<string, string>;
}

/** How the file was understood. */
export interface Reading {
  format: "text" | "xlsx" | "json";
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  /** The header's line, or 0 without one. */
  header: number;
  /** `number` counts from 1. A column without a role is in `extra`, under its heading. */
  columns: { number: number; heading: string; role?: ColumnRole }[];
}

export interface VoterList {
  voters: Listing<ListedVoter>;
  /** One for each row that gave no voter, and one if an election's weights are in no column. */
  problems: Listing<FileProblem>;
  notes: Note[];
  /** The rows read. Titles, headers and empty rows are not among them. */
  rows: number;
  reading: Reading;
}

/** Each of these overrides a guess. */
export interface ListOptions {
  readonly encoding?: string;
  readonly delimiter?: string;
  /** A sheet's name, or its number from 1. */
  readonly sheet?: string;
  /** The header's line, or 0 for none. */
  readonly header?: number;
  /** For each role a heading, a column's number from 1, or "none". */
  readonly columns?: Readonly<Partial<Record<ColumnRole, string>>>;
}

/** The file as a whole cannot be read as a voter list. */
export class VoterListError extends OfficeError {
  constructor(...cause: ProblemArguments) {
    super(problem(...cause));
  }
}
