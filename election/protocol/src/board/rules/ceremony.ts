/** The key ceremony: all guardians publish keys, then all send shares, then all confirm. */
import * as z from "zod/mini";
import { range } from "@ostrakon/crypto-lib";
import { withKeys } from "../../election.js";
import { hex, listOf, parse, whole } from "../../encoding/shapes.js";
import { keyLabelsOf } from "../../ceremony/key-labels.js";
import { jointKeys, keyClaims } from "../../ceremony/keys.js";
import { namingSender } from "../../ceremony/naming.js";
import { sharesClaim } from "../../ceremony/shares.js";
import { demand } from "../../refusal.js";
import { proofShape, readProof, UntrustedElements } from "../../values.js";
import type { ElectionState } from "../state.js";
import type { Step } from "../step.js";
import { electionOf } from "./rule.js";
import { demandFirstMessage } from "../../ceremony/steps.js";

export const guardianKey = namingSender((state, json) => {
  const { setup } = state;
  const { manifest, group } = setup;
  const keyCount = keyLabelsOf(manifest).length;
  const shape = z.strictObject({
    guardian: whole(1),
    commitments: listOf(listOf(z.string(), manifest.guardians.quorum), keyCount),
    kappa: z.string(),
    proofs: listOf(proofShape, keyCount),
  });
  const { guardian, commitments, kappa, proofs } = parse(shape, json, "A guardian's key");
  const intake = new UntrustedElements(group, `Guardian ${guardian}'s key`);
  const key = { commitments: commitments.map((own) => own.map(intake.element)), kappa: intake.element(kappa) };
  const hidesNothing = [key.kappa, ...key.commitments.map(([own]) => own)].some((each) =>
    group.equals(each, group.identity),
  );
  demand(manifest.format === 1 || !hidesNothing, "foreign-element", `Guardian ${guardian}'s key would hide nothing.`);
  demandFirstMessage(guardian, state.guardianKeys);
  return {
    verify: ({ engine }) =>
      intake.verify(
        engine,
        keyClaims(setup, guardian, key).map((claim, k) => ({
          claim,
          proof: readProof(group, proofs[k]),
          what: "that the guardian knows its secrets",
        })),
      ),
    apply() {
      state.guardianKeys.set(guardian, key);
      if (state.guardianKeys.size < manifest.guardians.count) return;
      state.election = withKeys(setup, jointKeys(setup, state.orderedKeys));
    },
  };
});

/** The guardians that `guardian` sends shares to, in the order of its message. */
export const recipientsOf = (guardian: number, count: number): number[] =>
  range(count)
    .map((i) => i + 1)
    .filter((other) => other !== guardian);

export const guardianShares = namingSender((state, json) => {
  const election = electionOf(state);
  const { group, keys } = election;
  const { count } = election.manifest.guardians;
  const item = z.strictObject({ alpha: z.string(), masked: hex(keys.length * group.scalarBytes), proof: proofShape });
  const shape = z.strictObject({ guardian: whole(1), shares: listOf(item, count - 1) });
  const { guardian, shares } = parse(shape, json, "A guardian's list of shares");
  demandFirstMessage(guardian, state.shares);
  const intake = new UntrustedElements(group, `Guardian ${guardian}'s list of shares`);
  const recipients = recipientsOf(guardian, count);
  const sealed = shares.map(({ alpha, masked }) => ({ alpha: intake.element(alpha), masked }));
  return {
    verify: ({ engine }) =>
      intake.verify(
        engine,
        recipients.map((to, i) => ({
          claim: sharesClaim(election, { from: guardian, to, kappa: state.orderedKeys[to - 1].kappa }, sealed[i]),
          proof: readProof(group, shares[i].proof),
          what: `that it made the share for guardian ${to}`,
        })),
      ),
    apply: () => state.shares.set(guardian, new Map(recipients.map((to, i) => [to, sealed[i]]))),
  };
});

/** The guardian has checked the shares that it was sent, and holds its part of the key. */
export function checkConfirmation(state: ElectionState, guardian: number, ceremony: string): Step {
  demand(state.shares.size === state.guardians.length, "out-of-turn", "Not every guardian has sent its shares.");
  demand(ceremony === state.ceremony, "mismatch", `Guardian ${guardian} saw other keys than those on this board.`);
  demandFirstMessage(guardian, state.confirmed);
  return { apply: () => state.confirmed.add(guardian) };
}
