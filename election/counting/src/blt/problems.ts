type Coded<Params> = { [Code in keyof Params]: { readonly code: Code; readonly params: Params[Code] } }[keyof Params];

interface Line {
  readonly line: number;
}
interface Found extends Line {
  readonly text: string;
}

/** Why a text cannot be counted. locales/en/blt.yaml has a sentence for each code. */
export type BltProblem = Coded<{
  "empty-file": object;
  "line-too-long": Line & { readonly limit: number };
  "unclosed-comment": Line;
  "bad-header": Found;
  "past-limit": Line & { readonly of: "candidates" | "seats" | "lines" | "ballots"; readonly limit: number };
  "bad-setting": Found;
  "bad-weight": Found;
  "missing-weight": Line;
  "fractional-weight": Found;
  "unknown-candidate": Found & { readonly candidates: number };
  "unended-ballot": Line;
  "text-after-ballot": Found;
  "repeated-id": Found & { readonly first: number };
  "unended-ballots": Line;
  "ballot-among-names": Line;
  "unclosed-quote": Line;
  "missing-names": Line & { readonly found: number; readonly candidates: number };
}>;

/** What the reader has made of something unusual. `line` is that of the first such ballot. */
export type BltNote = Coded<{
  "empty-ballots": Line & { readonly count: number };
  "skipped-ranks": Line & { readonly count: number };
  "repeated-candidates": Line & { readonly count: number };
  "ids-with-weights": Line;
  "ids-without-weights": Line;
  "ignored-setting": Found;
  "same-names": { readonly names: string[] };
  "no-title": { readonly name: string };
  "text-after-title": { readonly name: string; readonly title: string };
}>;

/** Leaves the reader from any depth. `readBlt` turns it into a value. */
export class BltRefusal extends Error {
  readonly problem: BltProblem;

  constructor(problem: BltProblem) {
    super(problem.code);
    this.problem = problem;
  }
}

const MAX_EXCERPT = 40;

export const foundIn = (line: number, text: string): Found => ({
  line,
  text: text.length > MAX_EXCERPT ? `${text.slice(0, MAX_EXCERPT)}…` : text,
});
