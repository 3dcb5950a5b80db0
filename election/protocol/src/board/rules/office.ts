/** The rules for the office's messages. */
import * as z from "zod/mini";
import { fingerprintOf } from "../../election.js";
import { hex32, instant, listOf, parse, whole } from "../../encoding/shapes.js";
import { MAX_GUARDIANS, MAX_TOTAL_WEIGHT } from "../../manifest/limits.js";
import { demand } from "../../refusal.js";
import { sheetKeysShape } from "../../schemes/return-codes/sheet.js";
import { traitsOf } from "../../schemes/traits.js";
import { tallyKindOf } from "../../tally/tallies.js";
import type { ElectionState } from "../state.js";
import type { EntryRef } from "../step.js";
import type { Deed } from "../changes.js";
import { pageFilesShape, pagesDigest } from "../page-files.js";
import { demandPhase, electionOf, type Rule } from "./rule.js";

/** With code sheets and the longest group ids, this many still fit one request to the box. */
export const MAX_ROLL_CHANGES = 2500;
const MAX_VOTERS = 1_000_000;

const credential = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("code"), key: hex32, sheet: z.optional(sheetKeysShape) }),
  /** A certificate holder's key on the roll is the digest of their identity. */
  z.strictObject({ kind: z.literal("certificate"), key: hex32, sheet: z.optional(z.never()) }),
]);
const sequence = whole(1);
export const guardianName = z
  .string()
  .check(z.regex(/^(?=.*\S)[^\p{Cc}\p{Cs}]{1,100}$/su, "A name is one line of up to 100 characters"));

const SHAPES = {
  guardians: z.strictObject({
    sequence,
    keys: listOf(hex32, 1, MAX_GUARDIANS),
    names: listOf(guardianName, 1, MAX_GUARDIANS),
  }),
  roll: z.strictObject({
    sequence,
    /** Voters are numbered from 1, in the order in which they are added. */
    added: listOf(z.strictObject({ credential, weight: whole(1), group: z.string() }), 0, MAX_ROLL_CHANGES),
    replaced: listOf(z.strictObject({ voter: whole(1), credential }), 0, MAX_ROLL_CHANGES),
  }),
  open: z.strictObject({ sequence, fingerprint: hex32 }),
  pages: z.strictObject({ sequence, files: pageFilesShape }),
  extension: z.strictObject({ sequence, closes: instant }),
  close: z.strictObject({ sequence }),
  round: z.strictObject({ sequence, board: hex32, quorum: listOf(whole(1), 1, MAX_GUARDIANS) }),
};

export type OfficeKind = keyof typeof SHAPES;
export type OfficeBody<Kind extends OfficeKind> = z.infer<(typeof SHAPES)[Kind]>;

/** Whether this is a kind of the office's numbered messages. */
export const isOfficeMessage = (kind: string): kind is OfficeKind => Object.hasOwn(SHAPES, kind);

interface Effect {
  /** What goes into the public log of changes. */
  readonly deed?: Deed;
  apply?(entry: EntryRef): void;
}

/** `check` refuses by throwing, and otherwise says what the message does once it is on the board. */
function officeRule<Body extends { sequence: number }>(
  shape: z.ZodMiniType<Body>,
  check: (state: ElectionState, body: Body, time: string) => Effect,
): Rule {
  return (state, json, time) => {
    const body = parse(shape, json, "The office's message");
    const expected = state.officeMessages + 1;
    demand(body.sequence === expected, "out-of-turn", `The office's next message is number ${expected}.`);
    const effect = check(state, body, time);
    return {
      apply(entry) {
        state.officeMessages++;
        effect.apply?.(entry);
        if (effect.deed) state.changes.push({ position: entry.position, time, ...effect.deed });
      },
    };
  };
}

const allDifferent = (items: readonly unknown[]): boolean => new Set(items).size === items.length;

const guardians = officeRule(SHAPES.guardians, (state, { keys, names }) => {
  const { count } = state.setup.manifest.guardians;
  demand(state.guardians.length === 0, "duplicate", "The guardians have been appointed already.");
  demand(
    keys.length === count && names.length === count && allDifferent(keys),
    "mismatch",
    `The manifest calls for ${count} different guardians.`,
  );
  return { apply: () => Object.assign(state, { guardians: keys, guardianNames: names }) };
});

const roll = officeRule(SHAPES.roll, (state, { added, replaced }) => {
  const { voterGroups, maxWeight, credentials } = state.setup.manifest;
  demandPhase(state, "setup", "open");
  const issued = [...added, ...replaced].map((change) => change.credential);
  const keys = issued.map(({ key }) => key);
  const fresh = allDifferent(keys) && keys.every((key) => !state.credentials.has(key));
  demand(fresh, "duplicate", "A credential may be on the roll only once.");
  const kindsFit = issued.every((each) => credentials.some(({ kind }) => kind === each.kind));
  demand(kindsFit, "wrong-credential-kind", "The manifest does not allow this kind of credential.");
  const groups = new Set(voterGroups.map(({ id }) => id));
  for (const { weight, group } of added) {
    demand(weight <= maxWeight, "mismatch", `The manifest allows no weight above ${maxWeight}.`);
    demand(groups.has(group), "mismatch", "A voter's group is not in the manifest.");
  }
  const addedWeight = added.reduce((sum, { weight }) => sum + weight, 0);
  demand(
    state.totalWeight + addedWeight <= MAX_TOTAL_WEIGHT,
    "mismatch",
    `The weights may add up to ${MAX_TOTAL_WEIGHT} at most.`,
  );
  demand(state.voters.length + added.length <= MAX_VOTERS, "mismatch", `A roll has at most ${MAX_VOTERS} voters.`);
  for (const { voter } of replaced) demand(voter <= state.voters.length, "mismatch", `There is no voter ${voter}.`);
  const { hasReturnCodes } = traitsOf(state.setup.manifest);
  const sheetsFit = issued.every(({ sheet }) => (sheet !== undefined) === hasReturnCodes);
  demand(sheetsFit, "mismatch", "A credential has a code sheet if, and only if, the election has return codes.");
  for (const { voter } of hasReturnCodes ? replaced : []) {
    demand(!state.voters[voter - 1].ballot, "already-sent", `Voter ${voter} has sent a ballot, and gets no new sheet.`);
  }

  const hadVoted = replaced.filter(({ voter }) => state.voters[voter - 1].ballot).length;
  const deed = { kind: "roll", added: added.length, weight: addedWeight, replaced: replaced.length, hadVoted } as const;
  function apply(): void {
    for (const { credential, weight, group } of added) {
      state.addVoter({ credential: credential.key, sheet: credential.sheet, weight, group, casts: 0 });
    }
    for (const { voter, credential } of replaced) {
      state.replaceCredential(state.voters[voter - 1], credential.key, credential.sheet);
    }
  }
  return { apply, deed: state.phase === "setup" ? undefined : deed };
});

const open = officeRule(SHAPES.open, (state, { fingerprint }) => {
  demandPhase(state, "setup");
  demand(fingerprint === fingerprintOf(electionOf(state)), "mismatch", "The office saw another election key.");
  demand(state.confirmed.size === state.guardians.length, "out-of-turn", "Not every guardian has confirmed the key.");
  const { group, keys } = electionOf(state);
  demand(!keys.some((key) => group.equals(key, group.identity)), "foreign-element", "The key would hide nothing.");
  demand(state.voters.length > 0, "out-of-turn", "The roll is empty.");
  return { apply: () => (state.phase = "open"), deed: { kind: "open", voters: state.voters.length } };
});

const extension = officeRule(SHAPES.extension, (state, { closes }, time) => {
  demandPhase(state, "setup", "open");
  demand(time < state.closes, "closed", "The closing time has passed, so it can no longer be moved.");
  demand(closes > state.closes, "mismatch", "An extension must move the closing time later.");
  // The manifest still shows the first closing time, so an extension is logged even before the opening.
  return { apply: () => (state.closes = closes), deed: { kind: "extension", from: state.closes, to: closes } };
});

const close = officeRule(SHAPES.close, (state) => {
  demandPhase(state, "open");
  return {
    apply: ({ hash }) => Object.assign(state, { phase: "closed", closedBoard: hash }),
    deed: { kind: "close", due: state.closes },
  };
});

/** A new round takes the place of one that has stalled. */
const round = officeRule(SHAPES.round, (state, { board, quorum }) => {
  const needed = state.setup.manifest.guardians.quorum;
  demandPhase(state, "closed");
  // Without this, a box could play the office's messages again on a board with a ballot less, and have both decrypted.
  demand(board === state.closedBoard, "mismatch", "The office began this round for another closed board.");
  const rising = quorum.every((guardian, i) => i === 0 || guardian > quorum[i - 1]);
  demand(rising && quorum.length >= needed, "mismatch", `A round lists at least ${needed} guardians, in rising order.`);
  for (const guardian of quorum) {
    demand(state.attested.has(guardian), "out-of-turn", `Guardian ${guardian} has not signed the closed board.`);
  }
  function apply({ hash }: EntryRef): void {
    const ballots = state.groups.map(({ group, turnout }) => ({ group, size: turnout })).filter(({ size }) => size > 0);
    const { orderedKeys: guardianKeys, castWeight } = state;
    const Tally = tallyKindOf(state.setup.manifest);
    state.tally = new Tally({ id: hash, quorum, election: electionOf(state), guardianKeys, ballots, castWeight });
  }
  return { apply, deed: { kind: "round", quorum } };
});

/** The log of changes is all that the state keeps of a list of pages. */
const pages = officeRule(SHAPES.pages, (state, { files }) => {
  demandPhase(state, "setup", "open", "closed");
  const [digest, replaces] = [pagesDigest(files), state.changes.findLast((each) => each.kind === "pages")?.digest];
  demand(digest !== replaces, "duplicate", "These pages are the recorded ones already.");
  return { deed: { kind: "pages", digest, files: files.length, ...(replaces && { replaces }) } };
});

export const officeRules: Readonly<Record<OfficeKind, Rule>> = {
  guardians,
  roll,
  pages,
  open,
  extension,
  close,
  round,
};
