import * as z from "zod/mini";
import { verifyShuffleOfMembers } from "@ostrakon/crypto-lib";
import type { Step } from "../../../board/step.js";
import { demandBasis, demandInRound } from "../round.js";
import { digestOf } from "../../../encoding/canonical.js";
import { exactly, hex32, manyOf, parse, whole } from "../../../encoding/shapes.js";
import { demand } from "../../../refusal.js";
import { readCiphertext, voteKey } from "../../../schemes/mixed/content.js";
import { PROOF_NUMBERS_PER_ROW } from "../../../tally/shuffle-rule.js";
import { readScalar, UntrustedElements } from "../../../values.js";
import { nextShuffleOf, readShuffleInputs, shufflePurpose, type ShuffledRound } from "./mix.js";

/** Keeps one guardian from filling the board with parts that it never proves. */
const MAX_ATTEMPTS = 5;

const shapeFor = (keys: number) =>
  z.strictObject({
    guardian: whole(1),
    round: hex32,
    basis: hex32,
    group: z.string(),
    /** The digest of the part before. A guardian who was interrupted begins again, with null. */
    follows: z.nullable(hex32),
    rows: manyOf(exactly(1 + keys + PROOF_NUMBERS_PER_ROW, z.string(), "numbers"), "rows of a shuffle"),
    /** Only the last part has the rest of the proof. */
    proof: z.optional(
      z.strictObject({ t: exactly(4 + keys, z.string(), "elements"), s: exactly(4, z.string(), "exponents") }),
    ),
  });

/** One part of a shuffle. The last is refused unless the whole is proved, and until then the list stays as it was. */
export function examineShuffle(round: ShuffledRound, json: unknown): Step {
  const { election } = round;
  const key = voteKey(election);
  const { group } = key;
  const body = parse(shapeFor(key.parts.length), json, "A guardian's shuffle");
  const owner = `Guardian ${body.guardian}'s shuffle`;
  demandInRound(round, body);
  const { mix } = round;
  const turn = nextShuffleOf(round);
  demand(turn?.guardian === body.guardian && turn.group === body.group, "out-of-turn", `${owner} is not the next one.`);
  demandBasis(body, mix.basis);
  const before = body.follows === null ? { digest: null, outputs: [], rows: [] } : mix.pending;
  demand(before?.digest === body.follows, "out-of-turn", `${owner} does not follow its last part.`);
  const attempts = (mix.pending?.attempts ?? 0) + (body.follows === null ? 1 : 0);
  demand(attempts <= MAX_ATTEMPTS, "out-of-turn", `${owner} has begun too often. The office must begin a new round.`);
  const size = before.outputs.length + body.rows.length;
  const fits = body.rows.length > 0 && (body.proof ? size === turn.size : size < turn.size);
  demand(fits, "invalid-proof", `${owner} must have ${turn.size} ballots, and end with its proof.`);

  const intake = new UntrustedElements(group, owner);
  const scalar = (text: string): bigint => readScalar(group, text, owner);
  const outputs = [
    ...before.outputs,
    ...body.rows.map((row) => readCiphertext(row.slice(0, -PROOF_NUMBERS_PER_ROW), intake.element)),
  ];
  const rows = [
    ...before.rows,
    ...body.rows.map((row) => {
      const [c, C, T] = row.slice(-PROOF_NUMBERS_PER_ROW, -2).map(intake.element);
      const [S, s] = row.slice(-2).map(scalar);
      return { c, C, T, S, s };
    }),
  ];
  const proof = body.proof && { rows, t: body.proof.t.map(intake.element), s: body.proof.s.map(scalar) };
  return {
    async verify(tools) {
      const inputs = proof ? await readShuffleInputs(tools, round, turn.group) : [];
      await intake.verify(tools.engine, []);
      const statement = { key, inputs, outputs, purpose: shufflePurpose(election, round.id, turn) };
      const holds = !proof || (await verifyShuffleOfMembers(tools.engine, statement, proof));
      demand(holds, "invalid-proof", `${owner} does not prove that it holds the same ballots as it was given.`);
    },
    apply() {
      mix.pending = proof ? undefined : { digest: digestOf(json), attempts, outputs, rows };
      if (!proof) return;
      mix.lists.set(turn.group, outputs);
      mix.shuffles++;
      mix.basis = digestOf(json);
    },
  };
}
