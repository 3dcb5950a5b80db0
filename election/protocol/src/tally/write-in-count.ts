/** The part of a count that follows the sums, if names that were written in could matter (docs/counting.md, "Write-ins"). */
import * as z from "zod/mini";
import type { ProofContext, Step } from "../board/step.js";
import { canonicalJson } from "../encoding/canonical.js";
import { listOf, parse } from "../encoding/shapes.js";
import { MAX_OPTIONS, MAX_SPELLINGS } from "../manifest/limits.js";
import type { Contest } from "../manifest/manifest.js";
import { demand } from "../refusal.js";
import { isFinished, type CountState, type Section } from "./count-state.js";
import { spellingsShape, type Spelling, type SpellingsByContest } from "./details.js";
import { couldNamesMatter } from "./names-matter.js";
import { computePlaintexts } from "./plaintexts.js";
import type { Interim, Result } from "./result-body.js";
import { applyMerge, checkMerge, listSpellings, readNames, type Merge } from "./written-names.js";

const openingShape = z.strictObject({ open: listOf(z.string(), 1, MAX_OPTIONS) });
const listingShape = z.strictObject({ contests: spellingsShape });

const NO_MERGE: Merge = { candidates: [], options: [], void: [] };

export class WriteInCount {
  /** The decryption of the names, once the board says which are opened. */
  state: CountState | undefined;
  readonly #votes: CountState;
  readonly #countVotes: (tools: ProofContext) => Promise<Result>;
  #names: string[][][] | undefined;
  #listed: ReadonlyMap<string, Spelling[]> | undefined;
  readonly #merges = new Map<string, Merge>();

  /** `votes` is the decryption that comes first, and `countVotes` gives its result. */
  constructor(votes: CountState, countVotes: (tools: ProofContext) => Promise<Result>) {
    this.#votes = votes;
    this.#countVotes = countVotes;
  }

  /** The spellings of the contests that await the office's merge, or undefined if none does. */
  get unmerged(): SpellingsByContest | undefined {
    const waiting = [...(this.#listed ?? [])].filter(([id, { length }]) => length > 0 && !this.#merges.has(id));
    return waiting.length > 0 ? Object.fromEntries(waiting) : undefined;
  }

  /** Whether guardians who have decrypted the votes may be needed for the names. */
  get mayFollow(): boolean {
    return !this.state && this.#sealed.length > 0;
  }

  get #sealed(): (Section & { kind: "rows" })[] {
    return this.#votes.chains
      .filter(({ disclosure }) => disclosure.contest.writeIns)
      .map((chain) => ({ kind: "rows", chain, disclosure: chain.disclosure, size: chain.size, width: chain.width }));
  }

  get #opened(): Contest[] {
    return this.state?.sections.flatMap(({ disclosure }) => disclosure?.contest ?? []) ?? [];
  }

  async #readNames(tools: ProofContext, state: CountState): Promise<string[][][]> {
    if (this.#names) return this.#names;
    const plaintexts = await computePlaintexts(tools, state);
    const names = this.#opened.map((contest, i) => readNames(state.election, contest, plaintexts[i]));
    return (this.#names = await Promise.all(names));
  }

  /** What the box must publish before the result, now that a decryption is finished. */
  async computeInterim(tools: ProofContext): Promise<Interim | undefined> {
    const { state } = this;
    if (this.#listed || this.#sealed.length === 0) return undefined;
    if (!state) {
      const result = await this.#countVotes(tools);
      const mattering = this.#sealed.filter(({ disclosure }) => couldNamesMatter(this.#votes, disclosure, result));
      const open = mattering.map(({ disclosure }) => disclosure.contest.id);
      return open.length > 0 ? { kind: "write-ins", body: { open } } : undefined;
    }
    const lists = listSpellings(await this.#readNames(tools, state), MAX_SPELLINGS);
    const contests = Object.fromEntries(this.#opened.map(({ id }, i) => [id, lists[i]]));
    return { kind: "spellings", body: { contests } };
  }

  /** Guardians decrypt names on the strength of this entry, so each of them works it out again. */
  examineInterim(kind: Interim["kind"], json: unknown): Step {
    const { state } = this;
    const isDue = isFinished(state ?? this.#votes) && !this.#listed && (kind === "spellings") === (state !== undefined);
    demand(isDue, "out-of-turn", "The count has not come to this step with the names that were written in.");
    const apply = kind === "write-ins" ? this.#prepareOpening(json) : this.#prepareListing(json);
    const verify = async (tools: ProofContext): Promise<void> => {
      const isRight = canonicalJson(json) === canonicalJson((await this.computeInterim(tools))?.body ?? null);
      const detail = kind === "write-ins" ? "names that could change an outcome" : "spellings that were decrypted";
      demand(isRight, "wrong-result", `The box has listed other write-ins than the ${detail}.`);
    };
    return { verify, apply };
  }

  #prepareOpening(json: unknown): () => void {
    const { open } = parse(openingShape, json, "The list of write-ins to open");
    const sections = this.#sealed.filter(({ disclosure }) => open.includes(disclosure.contest.id));
    return () => (this.state = { ...this.#votes, opened: open, sections, factors: new Map() });
  }

  #prepareListing(json: unknown): () => void {
    const { contests } = parse(listingShape, json, "The list of spellings");
    return () => (this.#listed = new Map(Object.entries(contests)));
  }

  /** Gives what the merge does once it is on the board. */
  examineMerge(id: string, merge: Merge): () => void {
    const [contest, listed] = [this.#opened.find((each) => each.id === id), this.#listed?.get(id)];
    demand(contest && listed && listed.length > 0, "out-of-turn", "The board lists no spellings for this contest.");
    demand(!this.#merges.has(id), "duplicate", "The contest's spellings have been merged already.");
    checkMerge(contest, listed, merge);
    return () => this.#merges.set(id, merge);
  }

  /** The result with the opened names in its details. */
  async addNames(tools: ProofContext, result: Result): Promise<Result> {
    demand(
      !(await this.computeInterim(tools)),
      "wrong-result",
      "The result leaves out write-ins that could change it.",
    );
    if (!this.state) return result;
    const names = await this.#readNames(tools, this.state);
    const details = { ...result.details };
    for (const [i, { id }] of this.#opened.entries()) {
      const votes = details[id].writeIns?.votes ?? 0;
      const opened = applyMerge(names[i], this.#listed?.get(id) ?? [], this.#merges.get(id) ?? NO_MERGE, votes);
      details[id] = { writeIns: { votes, opened } };
    }
    return { ...result, details };
  }
}
