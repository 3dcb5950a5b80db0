/** What the ballot box says about an election. None of it is signed: a reader who needs proof reads the board. */
import * as z from "zod/mini";
import type { Engine } from "@ostrakon/crypto-lib";
import type { Board } from "./board.js";
import { withdrawnIn } from "./changes.js";
import { noticeText, withdrawalFields } from "./corrections.js";
import { PHASES } from "./state.js";
import { countsShape } from "../choices.js";
import { fingerprintOf, setUp, withKeys, type Election, type Setup } from "../election.js";
import { hex32, instant, manyOf, whole } from "../encoding/shapes.js";
import { awaitedGuardians } from "../ceremony/awaited.js";
import { keyLabelsOf } from "../ceremony/key-labels.js";
import { parseManifest } from "../formats/manifests.js";
import { demand } from "../refusal.js";
import { sealedCodeShape } from "../schemes/return-codes/sheet.js";
import { acceptedShape, withheldShape } from "../secrecy/shapes.js";
import { detailsShape, spellingsShape } from "../tally/details.js";
import { demandKeys, UntrustedElements } from "../values.js";

export const statusShape = z.object({
  manifest: z.unknown(),
  /** The election's keys, once every guardian has published its part. */
  keys: z.optional(manyOf(z.string(), "keys")),
  phase: z.enum(PHASES),
  /** The election opens on cue, and the office has not given it. */
  awaitsStart: z.optional(z.boolean()),
  /** Between an early stop and the close, this is the time of the stop. */
  closes: instant,
  /** The options that can no longer win. */
  withdrawn: z.optional(manyOf(z.object(withdrawalFields), "options")),
  notices: z.optional(manyOf(z.object({ time: instant, text: noticeText }), "notices")),
  cancellation: z.optional(z.object({ time: instant, reason: z.optional(z.string()) })),
  /** The time by which the box judges a ballot. It is never before the last entry's. */
  now: instant,
  /** What the box's clock shows, for a signer to compare with its own. */
  clock: z.optional(instant),
  /** That clock has jumped, so the box stores nothing, and `now` is the time that it would show without the jump. */
  clockInDoubt: z.optional(z.boolean()),
  /** The closing time has passed, but a ballot that came before it may still be stored. */
  ballotsPending: z.optional(z.boolean()),
  /** Those who have not been removed. */
  voters: whole(0),
  turnout: whole(0),
  /** With return codes: how many ballots were sent, and are not confirmed. */
  unconfirmed: z.optional(whole(0)),
  groups: manyOf(
    z.object({ group: z.string(), voters: whole(0), weight: whole(0), turnout: whole(0), castWeight: whole(0) }),
    "groups",
  ),
  /** Once they are appointed. `awaited`: it is this guardian's turn. `attested`: it has signed the closed board. */
  guardians: manyOf(
    z.object({ name: z.string(), awaited: z.boolean(), attested: z.boolean(), decrypted: z.optional(z.boolean()) }),
    "guardians",
  ),
  /** No other guardians can be appointed any more. */
  guardiansFixed: z.optional(z.boolean()),
  closedBoard: z.optional(hex32),
  /** In format 1, the guardians of the latest round of decrypting. */
  quorum: z.optional(manyOf(whole(1), "guardians")),
  /** The board's length. */
  entries: whole(0),
  /** The number of the office's latest message. */
  officeMessages: whole(0),
  /** From the close on: the contests that will have no counts. */
  withheld: z.optional(withheldShape),
  counts: z.optional(countsShape),
  accepted: z.optional(acceptedShape),
  details: z.optional(detailsShape),
  lot: z.optional(hex32),
  /** The contests whose written names are decrypted, once the sums have shown that they could matter. */
  opened: z.optional(manyOf(z.string(), "contests")),
  /** What was written in, for each contest whose spellings the office has yet to merge. The result waits for that. */
  spellings: z.optional(spellingsShape),
  /** How many shuffled rows were no valid vote. It comes with the counts. */
  invalid: z.optional(whole(0)),
});
export type Status = z.infer<typeof statusShape>;
export type BoxTimes = Pick<Status, "now" | "clock" | "clockInDoubt">;

export const voterStatusShape = z.object({
  group: z.string(),
  weight: whole(1),
  /** The tracker of the voter's last ballot. */
  tracker: z.nullable(hex32),
  /** That ballot's position on the board. */
  position: z.optional(whole(0)),
  /** The tracker of the voter's last ballot, if the office has annulled it. `tracker` is then null. */
  annulled: z.optional(hex32),
  /** The rest is for a voter with a code sheet. */
  confirmationKey: z.optional(hex32),
  /** Where the confirmation stands, and the finalisation code under the confirmation code. */
  confirmed: z.optional(z.object({ position: whole(0), finalisation: z.optional(sealedCodeShape) })),
});
export type VoterStatus = z.infer<typeof voterStatusShape>;

/** Where a ballot stands on the board, and where its confirmation, its annulment and the voter's next ballot do. */
export const ballotPlacesShape = z.object({
  position: whole(0),
  confirmedAt: z.optional(whole(0)),
  replacedAt: z.optional(whole(0)),
  annulledAt: z.optional(whole(0)),
});
export type BallotPlaces = z.infer<typeof ballotPlacesShape>;

export function statusOf({ state, length }: Board, now: string): Status {
  const { setup, election, phase, rareChanges: changes, turnout, groups, closedBoard, tally, counts, invalid } = state;
  const awaited = awaitedGuardians(state, now);
  const cancel = changes.find((change) => change.kind === "cancel");
  const keys = election?.keys.map((key) => setup.group.encode(key));
  return {
    manifest: setup.manifest,
    keys,
    phase,
    awaitsStart: state.awaitsStart || undefined,
    closes: phase === "open" ? state.endOfVoting : state.closes,
    withdrawn: withdrawnIn(changes),
    notices: changes.flatMap((change) => (change.kind === "notice" ? { time: change.time, text: change.text } : [])),
    cancellation: cancel && { time: cancel.time, reason: cancel.reason },
    now,
    voters: state.eligibleCount,
    turnout,
    unconfirmed: state.unconfirmed,
    groups: [...groups],
    guardians: state.guardianNames.map((name, i) => ({
      name,
      awaited: awaited.includes(i + 1),
      attested: state.attested.has(i + 1),
      decrypted: tally?.decrypters?.().includes(i + 1) || undefined,
    })),
    guardiansFixed: (setup.manifest.format === 1 ? state.guardians.length : state.shares.size) > 0,
    closedBoard,
    quorum: tally?.quorum && [...tally.quorum],
    entries: length,
    officeMessages: state.officeMessages,
    withheld: state.withheld,
    counts,
    accepted: state.accepted,
    details: state.details,
    lot: state.lot,
    opened: tally?.writeIns?.state?.opened?.slice(),
    spellings: tally?.writeIns?.unmerged,
    invalid,
  };
}

/** The fingerprint of the election as the box describes it, to compare and show. Its keys are not tested. */
export const fingerprintIn = (setup: Setup, { keys }: Pick<Status, "keys">): string | undefined =>
  keys && fingerprintOf(withKeys(setup, keys.map(new UntrustedElements(setup.group, "The election's key").element)));

/** The election to encrypt for. With the `fingerprint` from a voting link, it is that election or a refusal. */
export async function checkElection(
  engine: Engine,
  status: Pick<Status, "manifest" | "keys">,
  fingerprint?: string,
): Promise<Election> {
  const setup = setUp(parseManifest(status.manifest));
  const { manifest, group } = setup;
  demand(status.keys, "not-open", "The election has no key yet.");
  demand(status.keys.length === keyLabelsOf(manifest).length, "malformed", "A key is missing.");
  const election = withKeys(setup, await demandKeys(engine, group, status.keys, "The election's key"));
  const expected = fingerprint === undefined || fingerprint === fingerprintOf(election);
  demand(expected, "mismatch", "The ballot box serves another election or key than the voting link names.");
  await demandKeys(engine, group, manifest.codeService?.slotKeys ?? [], "The code service's key");
  return election;
}
