/** Why a record is invalid, by the step that finds it (docs/electionguard-1.md, "What is checked"). */
const STEPS = {
  "unknown-format": 1,
  "missing-file": 1,
  "too-large": 1,
  malformed: 1,
  "wrong-constants": 1,
  "out-of-range": 1,
  "foreign-element": 1,
  "ambiguous-manifest": 2,
  "wrong-manifest-hash": 2,
  "wrong-guardian-count": 2,
  "repeated-guardian": 2,
  "wrong-commitment-count": 2,
  "wrong-guardian-key": 2,
  "wrong-joint-key": 2,
  "wrong-commitment-hash": 2,
  "wrong-base-hash": 2,
  "wrong-extended-hash": 2,
  "misplaced-key-proof": 3,
  "invalid-key-proof": 3,
  "other-manifest": 4,
  "unknown-style": 4,
  "wrong-contests": 4,
  "wrong-options": 4,
  "wrong-description": 4,
  "wrong-placeholder-flag": 4,
  "invalid-selection-proof": 5,
  "wrong-accumulation": 5,
  "invalid-contest-proof": 5,
  "wrong-selection-hash": 5,
  "wrong-contest-hash": 5,
  "wrong-ballot-hash": 5,
  "wrong-limit": 6,
  "wrong-code": 7,
  "repeated-ballot": 7,
  "repeated-code": 7,
  "repeated-pad": 7,
  "wrong-tally-entries": 8,
  "wrong-encrypted-tally": 8,
  "wrong-message": 8,
  "wrong-coefficients": 9,
  "no-quorum": 9,
  "wrong-shares": 9,
  "invalid-decryption-proof": 9,
  "wrong-recovered-parts": 9,
  "wrong-recovery-key": 9,
  "wrong-rebuilt-share": 9,
  "wrong-value": 10,
  "wrong-decryption": 10,
  "not-spoiled": 11,
  "repeated-decryption": 11,
  "missing-decryption": 11,
} as const;

export type Reason = keyof typeof STEPS;

/** Thrown for a record that breaks a rule. As in the protocol's `Refusal`, the message is the technical detail. */
export class RecordRefusal extends Error {
  override readonly name = "RecordRefusal";
  readonly file: string;
  readonly step: number;
  readonly reason: Reason;

  constructor(file: string, step: number, reason: Reason, cause: string) {
    super(`${file}, step ${step}: ${cause}`);
    this.file = file;
    this.step = step;
    this.reason = reason;
  }
}

const MAX_QUOTED_LENGTH = 80;

/** Quotes and shortens a text from the record, for a message. */
export const quote = (text: string): string =>
  JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}...` : text);

/** The file of the record, or the part of one, that a refusal names. */
export class Place {
  readonly file: string;
  readonly #parts: readonly string[];
  readonly #step: number | undefined;

  /** `step` overrides the reason's own step, for a file in which one step repeats the checks of others. */
  constructor(file: string, step?: number, parts: readonly string[] = []) {
    this.file = file;
    this.#step = step;
    this.#parts = parts;
  }

  within(kind: string, id: string | number): Place {
    return new Place(this.file, this.#step, [...this.#parts, `${kind} ${typeof id === "string" ? quote(id) : id}`]);
  }

  fault(reason: Reason, cause: string): RecordRefusal {
    const step = STEPS[reason] === 1 ? 1 : (this.#step ?? STEPS[reason]);
    const where = this.#parts.length > 0 ? `In ${this.#parts.join(", ")}: ` : "";
    return new RecordRefusal(this.file, step, reason, where + cause);
  }
}

export function demand(condition: unknown, place: Place, reason: Reason, cause: string): asserts condition {
  if (!condition) throw place.fault(reason, cause);
}

/** The items in the order of `ids`, if there is exactly one for each id and no other. */
export function oneEach<T>(
  ids: readonly string[],
  items: Iterable<readonly [string, T]>,
  place: Place,
  reason: Reason,
  kind: string,
): T[] {
  const wanted = new Set(ids);
  const found = new Map<string, T>();
  for (const [id, item] of items) {
    if (!wanted.has(id)) throw place.fault(reason, `The ${kind} ${quote(id)} does not belong here.`);
    if (found.has(id)) throw place.fault(reason, `The ${kind} ${quote(id)} is repeated.`);
    found.set(id, item);
  }
  return ids.map((id) => {
    const item = found.get(id);
    if (item === undefined) throw place.fault(reason, `The ${kind} ${quote(id)} is missing.`);
    return item;
  });
}
