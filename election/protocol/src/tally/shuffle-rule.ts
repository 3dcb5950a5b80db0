/** One part of a shuffle, or of a blinding, which is a shuffle of rows that were first raised to secret powers. */
import * as z from "zod/mini";
import { claimOf, equalLogs, verifyShuffleOfMembers } from "@ostrakon/crypto-lib";
import type { Claim, Hashable, PublicKey } from "@ostrakon/crypto-lib";
import type { Step } from "../board/step.js";
import type { Election, Element } from "../election.js";
import { digestOf } from "../encoding/canonical.js";
import { exactly, hex32, manyOf, parse, whole } from "../encoding/shapes.js";
import { demand } from "../refusal.js";
import { readProof, readScalar, UntrustedElements } from "../values.js";
import { demandAttester, quorumOf, type Part, type Chain, type CountState, type Row } from "./count-state.js";
import { readFirstRows, readRow } from "./inputs.js";

/** After its ciphertext, each row has its part of the shuffle's proof: c, C, T, S and s'. */
export const PROOF_NUMBERS_PER_ROW = 5;
/** A blinded row has its alpha and beta, and the challenge and the response of its proof. */
export const BLINDING_NUMBERS_PER_ROW = 4;

/** Keeps one guardian from filling the board with parts that it never proves. */
const ATTEMPTS_PER_HOUR = 5;
const HOUR_MS = 3_600_000;

const headFields = {
  guardian: whole(1),
  board: hex32,
  contest: z.string(),
  basis: hex32,
  /** The digest of the part before. A guardian who was interrupted begins again, with null. */
  follows: z.nullable(hex32),
};

const rowsOf = (numbers: number): z.ZodMiniType<string[][]> => manyOf(exactly(numbers, z.string(), "numbers"), "rows");

const shapeFor = ({ width }: Chain) =>
  z.strictObject({
    ...headFields,
    blinded: z.optional(rowsOf(BLINDING_NUMBERS_PER_ROW)),
    rows: rowsOf(1 + width + PROOF_NUMBERS_PER_ROW),
    /** Only the last part has the rest of the proof. */
    proof: z.optional(
      z.strictObject({ t: exactly(4 + width, z.string(), "elements"), s: exactly(4, z.string(), "exponents") }),
    ),
  });

type Body = z.infer<ReturnType<typeof shapeFor>>;

export const rowKeyOf = ({ group, keys }: Election, width: number): PublicKey<Element> => ({
  group,
  parts: keys.slice(0, width),
});

export const shufflePurpose = (
  { HE }: Election,
  { board, guardian, contest }: Pick<Body, "board" | "guardian" | "contest">,
): Hashable => [HE, board, guardian, contest];

/** One secret raises both halves of row number `index`, so the row is zero afterwards if and only if it was before. */
export const blindingClaim = (
  { group }: Election,
  purpose: Hashable,
  index: number,
  row: Row,
  blinded: Row,
): Claim<Element> =>
  claimOf(
    group,
    [equalLogs(row.alpha, blinded.alpha, row.betas[0], blinded.betas[0])],
    ["ostrakon blinding 2", purpose, index],
  );

function findChain(count: CountState, kind: Chain["kind"], json: unknown): Chain {
  const head = parse(z.object(headFields), json, `A guardian's ${kind}`);
  const owner = `Guardian ${head.guardian}'s ${kind}`;
  demandAttester(count, head);
  const chain = count.chains.find(({ disclosure }) => disclosure.contest.id === head.contest);
  demand(chain?.kind === kind, "mismatch", `${owner} is of a contest that has none.`);
  // A longer chain would change the rows under those who have begun to decrypt them.
  demand(chain.shufflers.length < quorumOf(count), "out-of-turn", `${owner} comes after the contest's last one.`);
  demand(!chain.shufflers.includes(head.guardian), "duplicate", `${owner} is that guardian's second of this contest.`);
  demand(head.basis === chain.basis, "out-of-turn", `${owner} does not build on the contest's latest one.`);
  return chain;
}

/** The rows of all parts up to `last`. They are joined only once, or an attempt in many small parts would take quadratic time. */
function join(last: Part): Pick<Part, "blinded" | "outputs" | "proofRows"> {
  const parts: Part[] = [];
  for (let part: Part | undefined = last; part; part = part.before) parts.push(part);
  parts.reverse();
  return {
    blinded: parts.flatMap(({ blinded }) => blinded),
    outputs: parts.flatMap(({ outputs }) => outputs),
    proofRows: parts.flatMap(({ proofRows }) => proofRows),
  };
}

/** The last part is refused unless the whole is proved, and until then the chain stays as it was. */
export function examineShuffle(count: CountState, kind: Chain["kind"], json: unknown, time: string): Step {
  const { election } = count;
  const { group } = election;
  const chain = findChain(count, kind, json);
  const body = parse(shapeFor(chain), json, `A guardian's ${kind}`);
  const { guardian, follows, blinded: blindings = [] } = body;
  const owner = `Guardian ${guardian}'s ${kind}`;
  const digest = digestOf(json);
  const before = follows === null ? undefined : chain.attempts.get(guardian);
  demand((before?.digest ?? null) === follows, "out-of-turn", `${owner} does not follow its last part.`);
  // A box could otherwise use up a guardian's attempts with copies of one.
  demand(!chain.firstParts.has(digest), "duplicate", `${owner} is on the board already.`);
  const recent = (chain.begun.get(guardian) ?? []).filter((then) => Date.parse(time) - Date.parse(then) < HOUR_MS);
  const begun = follows === null ? [...recent, time] : recent;
  demand(begun.length <= ATTEMPTS_PER_HOUR, "out-of-turn", `${owner} has begun too often. Try again in an hour.`);
  const from = before?.end ?? 0;
  const size = from + body.rows.length;
  const fits = size > from && (body.proof ? size === chain.size : size < chain.size);
  demand(fits, "invalid-proof", `${owner} must have ${chain.size} rows, and end with its proof.`);
  const blindingsFit = kind === "blinding" ? blindings.length === body.rows.length : !body.blinded;
  demand(blindingsFit, "malformed", `${owner} has the wrong number of blinded rows.`);

  const intake = new UntrustedElements(group, owner);
  const scalar = (text: string): bigint => readScalar(group, text, owner);
  const blinded = blindings.map((row) => readRow(row.slice(0, 2), intake.element));
  // A power of zero would make a row zero, and so any motion accepted.
  const isZero = blinded.some(({ alpha }) => group.equals(alpha, group.identity));
  demand(!isZero, "foreign-element", `${owner} has raised a row to the power zero.`);
  const part: Part = {
    ...{ before, digest, end: size, blinded },
    outputs: body.rows.map((row) => readRow(row.slice(0, -PROOF_NUMBERS_PER_ROW), intake.element)),
    proofRows: body.rows.map((row) => {
      const [c, C, T] = row.slice(-PROOF_NUMBERS_PER_ROW, -2).map(intake.element);
      const [S, s] = row.slice(-2).map(scalar);
      return { c, C, T, S, s };
    }),
  };
  const proof = body.proof && { t: body.proof.t.map(intake.element), s: body.proof.s.map(scalar) };
  const { rows: latest } = chain;

  return {
    async verify(tools) {
      const purpose = shufflePurpose(election, body);
      const given = proof || kind === "blinding" ? (latest ?? (await readFirstRows(tools, election, chain))) : [];
      const obligations = blinded.map((row, i) => ({
        claim: blindingClaim(election, purpose, from + i, given[from + i], row),
        proof: readProof(group, [blindings[i].slice(2)], owner),
        what: "that it raised both halves of each row alike",
      }));
      await intake.verify(tools.engine, obligations);
      if (!proof) return;
      const { outputs, proofRows: rows, ...whole } = join(part);
      const inputs = kind === "blinding" ? whole.blinded : given;
      const statement = { key: rowKeyOf(election, chain.width), inputs, outputs, purpose };
      const holds = await verifyShuffleOfMembers(tools.engine, statement, { ...proof, rows });
      demand(holds, "invalid-proof", `${owner} does not prove that it holds the same rows as it was given.`);
    },
    apply() {
      chain.begun.set(guardian, begun);
      chain.attempts.set(guardian, part);
      if (!before) chain.firstParts.add(digest);
      if (!proof) return;
      chain.attempts.clear();
      chain.shufflers.push(guardian);
      chain.rows = join(part).outputs;
      chain.basis = digest;
    },
  };
}
