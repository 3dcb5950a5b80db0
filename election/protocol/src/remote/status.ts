/** What the ballot box says about an election. None of it is signed: a reader who needs proof reads the board. */
import * as z from "zod/mini";
import type { Engine } from "@ostrakon/crypto-lib";
import { countsShape } from "../choices.js";
import { PHASES, type ElectionState } from "../board/state.js";
import { fingerprintOf, setUp, withKeys, type Election } from "../election.js";
import { parseManifest } from "../manifest.js";
import { demand } from "../refusal.js";
import { sealedCodeShape } from "../schemes/return-codes/sheet.js";
import { schemeOf } from "../schemes/schemes.js";
import { hex32, instant, whole } from "../shapes.js";
import { demandKeys } from "../values.js";

export const statusShape = z.object({
  manifest: z.unknown(),
  /** Once every guardian's key is in. */
  keys: z.optional(z.array(z.string())),
  phase: z.enum(PHASES),
  closes: instant,
  /** The box's clock, which is the one that counts. */
  now: instant,
  voters: whole(0),
  turnout: whole(0),
  counts: z.optional(countsShape),
  /** With the counts, how many shuffled ballots were no valid vote. */
  invalid: z.optional(whole(0)),
});
export type Status = z.infer<typeof statusShape>;

export const voterStatusShape = z.object({
  group: z.string(),
  weight: whole(1),
  /** Of the voter's last ballot. */
  tracker: z.nullable(hex32),
  /** Where that stands on the board. */
  position: z.optional(whole(0)),
  /** The rest is for a voter with a code sheet. */
  confirmationKey: z.optional(hex32),
  /** Where the confirmation stands, and the finalisation code under the confirmation code. */
  confirmed: z.optional(z.object({ position: whole(0), finalisation: z.optional(sealedCodeShape) })),
});
export type VoterStatus = z.infer<typeof voterStatusShape>;

export function statusOf(state: ElectionState, now: string): Status {
  const { setup, election, phase, closes, turnout, counts, invalid } = state;
  const keys = election?.keys.map((key) => setup.group.encode(key));
  return {
    manifest: setup.manifest,
    keys,
    phase,
    closes,
    now,
    voters: state.voters.length,
    turnout,
    counts,
    invalid,
  };
}

/** The election to encrypt for. With the `fingerprint` from a voting link, it is that election or a refusal. */
export async function electionIn(
  engine: Engine,
  status: Pick<Status, "manifest" | "keys">,
  fingerprint?: string,
): Promise<Election> {
  const setup = setUp(parseManifest(status.manifest));
  const { manifest, group } = setup;
  demand(status.keys, "not-open", "The election has no key yet.");
  demand(status.keys.length === schemeOf(manifest).keyLabels(manifest).length, "malformed", "A key is missing.");
  const election = withKeys(setup, await demandKeys(engine, group, status.keys, "The election's key"));
  const expected = fingerprint === undefined || fingerprint === fingerprintOf(election);
  demand(expected, "mismatch", "The ballot box serves another election or key than the voting link names.");
  await demandKeys(engine, group, manifest.codeService?.slotKeys ?? [], "The code service's key");
  return election;
}
