/** Works out what was done to a record from its first refused entry. It never makes a record valid. */
import * as z from "zod/mini";
import { ballotShape } from "../ballot.js";
import type { EntryRefusal } from "../board/auditor.js";
import { Authenticated } from "../board/authors.js";
import { BEFORE_BODY, parseEntry, type Entry } from "../board/entry.js";
import { attestationShape } from "../board/rules/attestation.js";
import { isOfficeMessage } from "../board/office-messages.js";
import { SourceError, type BoardSource } from "../board/source.js";
import { ElectionState } from "../board/state.js";
import { setUp } from "../election.js";
import { digestOf } from "../encoding/canonical.js";
import { excessOfJson, tryParseJson } from "../encoding/json-text.js";
import { parse } from "../encoding/shapes.js";
import { hasConsent } from "../formats/2/team.js";
import { parseManifest } from "../formats/manifests.js";
import { messageHash } from "../message.js";
import { Refusal, type Reason } from "../refusal.js";
import { isSigned } from "../signatures.js";
import { tallyKindOf } from "../formats/1/tallies.js";
import type { Diagnosis } from "./finding.js";

const additionShape = z.object({ added: z.array(z.unknown()) });

type Lines = AsyncIterator<string, undefined>;

/** The refused entry, with the board's state before it and the lines after it. */
interface Evidence {
  readonly state: ElectionState;
  readonly entry: Entry;
  readonly rest: Lines;
  /** The entry's true position, which its own field may misstate, and its kind. */
  readonly params: { readonly entry: number; readonly kind: string };
}

async function isCutOff(line: string, rest: Lines): Promise<boolean> {
  const isUnfinished =
    line.startsWith(BEFORE_BODY.slice(0, line.length)) && !excessOfJson(line) && tryParseJson(line) === undefined;
  return isUnfinished && (await rest.next()).done === true;
}

/** Gives the sequence number of the next message that the office has really signed. */
async function findNextOfficeSequence({ state: { setup }, rest }: Evidence): Promise<unknown> {
  for (let line = await rest.next(); !line.done; line = await rest.next()) {
    const { kind, body, signature } = parseEntry(line.value);
    if (!isOfficeMessage(kind)) continue;
    if (isSigned(setup.manifest.keys.office, messageHash(setup, kind, digestOf(body)), signature))
      return (body as { sequence?: unknown } | null)?.sequence;
  }
  return undefined;
}

async function diagnoseUnsignedRoll(evidence: Evidence): Promise<Diagnosis> {
  const { state, entry, params } = evidence;
  const count = additionShape.safeParse(entry.body).data?.added.length ?? 0;
  // If the office's numbering goes on without a gap, no message of its own stood here, so all these voters are forged.
  const isMadeUp = count > 0 && (await findNextOfficeSequence(evidence)) === state.officeMessages + 1;
  return isMadeUp ? { code: "voters-added", params: { ...params, count } } : { code: "roll-changed", params };
}

async function diagnoseBadSignature(evidence: Evidence): Promise<Diagnosis | undefined> {
  const { state, entry, params } = evidence;
  try {
    await Authenticated.check(state, entry, digestOf(entry.body));
    // The author's signature holds, so another one failed, such as the box's.
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === "bad-signature")) throw error;
  }
  if (entry.kind === "roll") return diagnoseUnsignedRoll(evidence);
  if (entry.kind === "manifest" || entry.kind === "draft") return { code: "manifest-changed", params };
  if (entry.kind === "ballot") return { code: "ballot-altered", params };
  // In format 1, a box that signs a changed manifest with an office key of its own is caught at the first guardian's key.
  return state.guardianKeys.size === 0 ? { code: "signed-for-other-manifest", params } : undefined;
}

function diagnoseBallot({ state, entry, params }: Evidence, reason: Reason): Diagnosis | undefined {
  const { tracker, replaces, certificates } = parse(ballotShape, entry.body, "The ballot");
  if (reason === "closed") return { code: "ballot-after-close", params };
  if (reason === "unknown-credential")
    return { code: "ballot-without-voter", params: { ...params, hasCertificate: certificates !== undefined } };
  if (reason !== "superseded" && reason !== "already-sent") return undefined;
  if (state.traceOf(tracker)) return { code: "ballot-repeated", params };
  return replaces === null || state.traceOf(replaces) ? undefined : { code: "replaced-ballot-missing", params };
}

function diagnoseAttestation({ state: { turnout: found }, entry, params }: Evidence): Diagnosis {
  const { guardian, turnout: signed } = parse(attestationShape, entry.body, "A guardian's attestation");
  const figures = { ...params, guardian, signed, found, gap: Math.abs(signed - found) };
  if (signed === found) return { code: "attested-other-board", params: figures };
  return { code: signed > found ? "attested-more-ballots" : "attested-fewer-ballots", params: figures };
}

/** The entry names a board that is not this one. A guardian's later signature says how many ballots that board had. */
async function diagnoseOtherBoard(evidence: Evidence): Promise<Diagnosis> {
  const { state, entry, rest, params } = evidence;
  for (let line = await rest.next(); !line.done; line = await rest.next()) {
    const later = parseEntry(line.value);
    if (later.kind !== "attestation") continue;
    await Authenticated.check(state, later, digestOf(later.body));
    const found = diagnoseAttestation({ ...evidence, entry: later });
    if (found.code !== "attested-other-board") return found;
    break;
  }
  return { code: entry.kind === "close" ? "closed-other-board" : "confirmation-dropped", params };
}

async function diagnoseBrokenRule(evidence: Evidence, reason: Reason): Promise<Diagnosis | undefined> {
  const { state, entry, params } = evidence;
  const { kind, body } = entry;
  if (kind === "ballot") return diagnoseBallot(evidence, reason);
  // A box that signs a changed manifest with an office key of its own lacks the consent of the team.
  if (kind === "manifest" && !hasConsent(state.setup)) return { code: "manifest-changed", params };
  if (kind === "confirmation" && reason === "closed") return { code: "confirmation-after-close", params };
  if (kind === "confirmation" && reason === "mismatch") return { code: "confirmed-ballot-missing", params };
  if (kind === "attestation" && reason === "mismatch") return diagnoseAttestation(evidence);
  if ((kind === "close" || kind === "confirmations") && reason === "mismatch") return diagnoseOtherBoard(evidence);
  if (kind === "round" && reason === "mismatch" && (body as { board: string }).board !== state.closedBoard)
    return { code: "counted-other-board", params };
  const { manifest } = state.setup;
  const isTallyMessage = manifest.format === 1 && tallyKindOf(manifest).messageKinds.includes(kind);
  return isTallyMessage && reason === "out-of-turn" && !state.tally ? { code: "count-never-began", params } : undefined;
}

/**
 * Gives undefined where the refusal says all that is known. `stateBefore` is the board's state before the refused entry,
 * and is undefined if that was the manifest.
 */
export async function diagnose(
  source: BoardSource,
  stateBefore: ElectionState | undefined,
  { position, kind, reason }: EntryRefusal,
): Promise<Diagnosis | undefined> {
  const rest = source(position)[Symbol.asyncIterator]() as Lines;
  try {
    const { value: line } = await rest.next();
    if (line === undefined) return undefined;
    if (!kind) return (await isCutOff(line, rest)) ? { code: "cut-off", params: { entry: position } } : undefined;
    const entry = parseEntry(line);
    const state = stateBefore ?? new ElectionState(setUp(parseManifest(entry.body)));
    const evidence = { state, entry, rest, params: { entry: position, kind } };
    return await (reason === "bad-signature" ? diagnoseBadSignature(evidence) : diagnoseBrokenRule(evidence, reason));
  } catch (error) {
    // The refusal stands, whatever else is wrong with the record or with reading it again.
    if (error instanceof Refusal || error instanceof SourceError) return undefined;
    throw error;
  } finally {
    await rest.return?.();
  }
}
