/** A quorum of guardians decrypts the sums: all commit, then all reveal, then all respond. */
import * as z from "zod/mini";
import { equalLogs, mod } from "@ostrakon/crypto-lib";
import { demandBasis, demandInRound } from "../round.js";
import { demandFirstMessage } from "../../../ceremony/steps.js";
import type { ProofContext, Step } from "../../../board/step.js";
import type { Element } from "../../../election.js";
import { hex32, manyOf, parse, whole } from "../../../encoding/shapes.js";
import { computeShareKeys } from "../../../ceremony/keys.js";
import { lagrange } from "../../../ceremony/lagrange.js";
import { demand } from "../../../refusal.js";
import { readScalar, UntrustedElements } from "../../../values.js";
import { combineRound, commitmentsDigest, partialHash } from "./decryption.js";
import type { SumsRound } from "./round.js";
import { computeSums, type EncryptedSum } from "../../../tally/encrypted-sums.js";

interface StepMessage<Item> {
  readonly guardian: number;
  /** One for each sum. */
  readonly items: Item[];
  /** Gives the sums, and refuses the message unless it has an item for each. */
  readonly loadSums: (tools: ProofContext) => Promise<readonly EncryptedSum[]>;
}

function parseStep<Item>(
  round: SumsRound,
  json: unknown,
  item: z.ZodMiniType<Item>,
  step: "first" | "later",
): StepMessage<Item> {
  const first = z.strictObject({ guardian: whole(1), round: hex32, items: manyOf(item, "items of this step") });
  const body = parse(step === "first" ? first : z.extend(first, { basis: hex32 }), json, "A guardian's message");
  const { guardian, items } = body;
  demandInRound(round, body);
  if (step === "later") {
    demand(round.commitments.size === round.quorum.length, "out-of-turn", "Not all of the quorum has committed.");
    demandBasis(body, commitmentsDigest(round));
  }
  async function loadSums(tools: ProofContext): Promise<readonly EncryptedSum[]> {
    const sums = await computeSums(tools);
    demand(items.length === sums.length, "malformed", `Guardian ${guardian} must send ${sums.length} items.`);
    return sums;
  }
  return { guardian, items, loadSums };
}

export function examineCommitment(round: SumsRound, json: unknown): Step {
  const { guardian, items, loadSums } = parseStep(round, json, hex32, "first");
  demandFirstMessage(guardian, round.commitments);
  return {
    async verify(tools) {
      await loadSums(tools);
    },
    apply: () => round.commitments.set(guardian, items),
  };
}

export function examineReveal(round: SumsRound, json: unknown): Step {
  const item = z.strictObject({ M: z.string(), a: z.string(), b: z.string() });
  const { guardian, items, loadSums } = parseStep(round, json, item, "later");
  const { election } = round;
  const intake = new UntrustedElements(election.group, `Guardian ${guardian}'s partial decryption`);
  const partials = items.map(({ M, a, b }) => ({ M: intake.element(M), a: intake.element(a), b: intake.element(b) }));
  demandFirstMessage(guardian, round.partials);
  return {
    async verify(tools) {
      const hashes = (await loadSums(tools)).map((sum, t) =>
        partialHash(election, round.quorum, guardian, sum, partials[t]),
      );
      const kept = hashes.every((hash, t) => hash === round.commitments.get(guardian)?.[t]);
      demand(kept, "mismatch", `Guardian ${guardian} revealed something other than it had committed to.`);
      await intake.verify(tools.engine, []);
    },
    apply: () => round.partials.set(guardian, partials),
  };
}

/** Each guardian's response is checked by itself (ElectionGuard's note 3.7), so that a wrong one shows who sent it. */
export function examineResponse(round: SumsRound, json: unknown): Step {
  const { guardian, items, loadSums } = parseStep(round, json, z.string(), "later");
  const partials = round.partials.get(guardian);
  demand(partials && round.partials.size === round.quorum.length, "out-of-turn", "Not all of the quorum has revealed.");
  const { election } = round;
  const { group } = election;
  const responses = items.map((text) => readScalar(group, text));
  demandFirstMessage(guardian, round.responses);
  return {
    async verify(tools) {
      const { engine } = tools;
      const sums = await loadSums(tools);
      const combined = await combineRound(engine, round, sums);
      const [shareKey] = await computeShareKeys(engine, election, round.guardianKeys, guardian);
      const weight = lagrange(group.q, round.quorum, guardian);
      const obligations = sums.map(({ alpha }, t) => {
        const { M, a, b } = partials[t];
        const challenge = mod(combined[t].challenge * weight, group.q);
        // The revealed a and b fixed the challenge, so the proof holds only if it leads back to exactly those.
        const challengeFor = ([x, y]: readonly Element[]): bigint =>
          group.equals(x, a) && group.equals(y, b) ? challenge : challenge + 1n;
        return {
          claim: { group, statements: [equalLogs(group.g, shareKey, alpha, M)], challenge: challengeFor },
          proof: [{ challenge, responses: [responses[t]] }],
          what: "that it decrypted with its share of the key",
        };
      });
      await new UntrustedElements(group, `Guardian ${guardian}'s response`).verify(engine, obligations);
    },
    apply: () => round.responses.set(guardian, responses),
  };
}
