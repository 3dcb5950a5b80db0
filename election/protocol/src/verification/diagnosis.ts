/** Says what was done to a record, as nearly as its first wrong entry shows. It never makes a record valid. */
import { counted, numberInWords } from "@ostrakon/intl";
import { ballotShape } from "../ballot.js";
import type { EntryRefusal } from "../board/auditor.js";
import { Authenticated } from "../board/authors.js";
import { SourceError, type BoardSource } from "../board/source.js";
import { parseEntry, type Entry } from "../board/entry.js";
import { attestationShape } from "../board/rules/attestation.js";
import { isOfficeMessage } from "../board/rules/office.js";
import { ElectionState } from "../board/state.js";
import { setUp } from "../election.js";
import { digestOf } from "../encoding/canonical.js";
import { excessOfJson, tryParseJson } from "../encoding/json-text.js";
import { parse } from "../encoding/shapes.js";
import { parseManifest } from "../manifest/manifest.js";
import { Refusal, type Reason } from "../refusal.js";
import { tallyKindOf } from "../tally/tallies.js";
import type { Finding } from "./finding.js";
import { isSignedByOffice, rollForgery } from "./roll-forgery.js";

/** How every entry begins, in canonical JSON. */
const OPENING = '{"body":';

type Lines = AsyncIterator<string, undefined>;

async function cutOff(line: string, rest: Lines): Promise<Finding | undefined> {
  const isUnfinished =
    line.startsWith(OPENING.slice(0, line.length)) && !excessOfJson(line) && tryParseJson(line) === undefined;
  if (!isUnfinished || !(await rest.next()).done) return undefined;
  return { reason: "cut-off", message: "The record is cut off in the middle of this entry. Get a complete copy." };
}

async function nextOfOffice({ setup }: ElectionState, rest: Lines): Promise<Entry | undefined> {
  for (let line = await rest.next(); !line.done; line = await rest.next()) {
    const entry = parseEntry(line.value);
    if (isOfficeMessage(entry.kind) && isSignedByOffice(setup, entry)) return entry;
  }
  return undefined;
}

async function unsigned(state: ElectionState, entry: Entry, rest: Lines): Promise<Finding | undefined> {
  const { kind, body } = entry;
  const isAuthors = await Authenticated.check(state, entry, digestOf(body)).then(
    () => true,
    (error: unknown) => {
      if (error instanceof Refusal && error.reason === "bad-signature") return false;
      throw error;
    },
  );
  // Then it was another signature that failed, such as the box's.
  if (isAuthors) return undefined;
  if (kind === "roll") return rollForgery(state.setup, entry, state, () => nextOfOffice(state, rest));
  if (kind === "manifest") {
    return {
      reason: "manifest-changed",
      message:
        "The election's description is not what the office signed: a candidate was renamed, or another text or setting was changed.",
    };
  }
  if (kind === "ballot") {
    return { reason: "ballot-altered", message: "The ballot is not what its voter signed: it was altered or made up." };
  }
  if (state.guardianKeys.size > 0) return undefined;
  // A box that re-signs the description under an office key of its own gets this far.
  return {
    reason: "bad-signature",
    message:
      "Its author did not sign it for the election as described here: this entry was changed, or a name or setting in the description.",
  };
}

function ofBallot({ traces }: ElectionState, { body }: Entry, reason: Reason): Finding | undefined {
  const { tracker, replaces, certificates } = parse(ballotShape, body, "The ballot");
  const added = (message: string): Finding => ({ reason: "ballot-added", message });
  if (reason === "closed") return added("A ballot was added after the close.");
  if (reason === "unknown-credential") {
    return added(`A ballot was added under a ${certificates ? "certificate" : "voting code"} that is not on the roll.`);
  }
  if (reason !== "superseded" && reason !== "already-sent") return undefined;
  if (traces.has(tracker)) return added("A ballot that is on the board already was added again.");
  if (replaces === null || traces.has(replaces)) return undefined;
  return {
    reason: "ballot-dropped",
    message: "This ballot replaces one that is not on the board: a ballot was dropped.",
  };
}

function ofAttestation(state: ElectionState, { body }: Entry): Finding {
  const { guardian, turnout } = parse(attestationShape, body, "A guardian's attestation");
  const signed = `Guardian ${guardian} signed a board with ${counted(turnout, "ballot")}`;
  const gap = Math.abs(turnout - state.turnout);
  if (gap === 0) {
    return {
      reason: "board-changed",
      message: `${signed}. This one has as many, but is not the same: after the close a ballot was altered or exchanged, a ballot that does not count was added or dropped, or another entry was changed.`,
    };
  }
  const deed = turnout > state.turnout ? "dropped" : "added";
  const which = gap === 1 ? "a ballot was" : `${counted(gap, "ballot")} were`;
  return {
    reason: `ballot-${deed}`,
    message: `${signed}, and this one has ${numberInWords(state.turnout)}: ${which} ${deed} after the close.`,
  };
}

function ofBrokenRule(state: ElectionState, entry: Entry, reason: Reason): Finding | undefined {
  const { kind, body } = entry;
  if (kind === "ballot") return ofBallot(state, entry, reason);
  if (kind === "confirmation" && reason === "closed") {
    return { reason: "ballot-added", message: "A ballot was made to count by a confirmation after the close." };
  }
  if (kind === "confirmation" && reason === "mismatch") {
    return {
      reason: "ballot-dropped",
      message: "It confirms a ballot that is not on the board: a ballot was dropped or exchanged.",
    };
  }
  if (kind === "attestation" && reason === "mismatch") return ofAttestation(state, entry);
  const changed = "after the close a ballot was dropped, added or altered, or another entry was changed.";
  if (kind === "round" && reason === "mismatch" && (body as { board: string }).board !== state.closedBoard) {
    return {
      reason: "board-changed",
      message: `The office had another closed board counted than this one: ${changed}`,
    };
  }
  if (tallyKindOf(state.setup.manifest).messageKinds.includes(kind) && reason === "out-of-turn" && !state.tally) {
    return {
      reason: "board-changed",
      message: `A guardian worked on a count that never began in this record: ${changed}`,
    };
  }
  return undefined;
}

/** `state` is the board's when it refused, if it had begun. Undefined where the rule's own words say all that is known. */
export async function diagnose(
  source: BoardSource,
  state: ElectionState | undefined,
  { position, kind, reason }: EntryRefusal,
): Promise<Finding | undefined> {
  const rest = source(position)[Symbol.asyncIterator]() as Lines;
  try {
    const { value: line } = await rest.next();
    if (line === undefined) return undefined;
    if (!kind) return await cutOff(line, rest);
    const entry = parseEntry(line);
    const known = state ?? new ElectionState(setUp(parseManifest(entry.body)));
    return reason === "bad-signature" ? await unsigned(known, entry, rest) : ofBrokenRule(known, entry, reason);
  } catch (error) {
    // The refusal stands, whatever else is wrong with the record or with reading it again.
    if (error instanceof Refusal || error instanceof SourceError) return undefined;
    throw error;
  } finally {
    await rest.return?.();
  }
}
