/** A guardian's card: the line `guardian-<name>-<election>-<key>-<check>` that tells the officer whom to appoint. */
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { digestOf, guardianName, inspect } from "@ostrakon/protocol";

export interface GuardianCard {
  /** The public signing key. */
  readonly key: string;
  readonly name: string;
}

const ELECTION_DIGITS = 6;
const CHECK_DIGITS = 8;
const MAX_CHARACTERS = 4000;
/** What mail adds: spaces, line breaks, quoting of any kind, and marks that cannot be seen. */
const PACKAGING = /[\s\p{Cf}\p{Quotation_Mark}<>|`*]/gu;
const CARD = new RegExp(
  `^guardian-([\\w+-]+)-([0-9a-f]{${ELECTION_DIGITS}})-([0-9a-f]{64})-([0-9a-f]{${CHECK_DIGITS}})[.,;]?$`,
  "i",
);
const DAMAGED = "The card is damaged: a part of it is missing or was changed. Ask the guardian to send it again.";

/** In characters that no shell reads as its own. */
const encodeName = (name: string): string =>
  name.replace(/[^A-Za-z0-9-]/gu, (character) =>
    character === " " ? "_" : bytesToHex(utf8ToBytes(character)).replace(/../g, "+$&"),
  );

function decodeName(text: string): string | undefined {
  try {
    return decodeURIComponent(text.replaceAll("_", " ").replaceAll("+", "%"));
  } catch {
    return undefined;
  }
}

const checkOf = (electionId: string, { key, name }: GuardianCard): string =>
  digestOf(["ostrakon guardian card 1", electionId, key, name]).slice(0, CHECK_DIGITS);

export const writeGuardianCard = (card: GuardianCard, electionId: string): string =>
  ["guardian", encodeName(card.name), electionId.slice(0, ELECTION_DIGITS), card.key, checkOf(electionId, card)].join(
    "-",
  );

export function readGuardianCard(text: string, electionId: string): GuardianCard | { problem: string } {
  const line = text.length > MAX_CHARACTERS ? "" : text.replace(PACKAGING, "").replace(/\p{Pd}/gu, "-");
  if (!/^guardian-/i.test(line)) {
    return { problem: 'This is not a guardian\'s card, which is one line that begins with "guardian-".' };
  }
  const parts = CARD.exec(line);
  const name = inspect(guardianName, parts && decodeName(parts[1]));
  if (!parts || "flaws" in name) return { problem: DAMAGED };
  const [election, key, check] = parts.slice(2).map((part) => part.toLowerCase());
  if (!electionId.startsWith(election)) {
    return { problem: "The card was made for another election. Send the guardian this election's link." };
  }
  const card = { key, name: name.value };
  return check === checkOf(electionId, card) ? card : { problem: DAMAGED };
}
