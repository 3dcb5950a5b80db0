/** A guardian's card: the line `guardian-<name>-<scope>-<key>-<check>` that tells the officer whom to appoint. The scope is `cardScopeOf` the election. */
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Problem } from "@ostrakon/locales/guardian";
import { guardianName } from "@ostrakon/protocol";
import { digestOf, inspect } from "@ostrakon/protocol/encoding";

export interface GuardianCard {
  /** The public signing key. */
  readonly key: string;
  readonly name: string;
}

export type CardProblem = Problem<"not-a-card" | "card-damaged" | "card-of-another-election">;

const SCOPE_DIGITS = 6;
const CHECK_DIGITS = 8;
const MAX_CHARACTERS = 4000;
/** What mail adds: spaces, line breaks, quoting of any kind, and marks that cannot be seen. */
const PACKAGING = /[\s\p{Cf}\p{Quotation_Mark}<>|`*]/gu;
const CARD = new RegExp(
  `^guardian-([\\w+-]+)-([0-9a-f]{${SCOPE_DIGITS}})-([0-9a-f]{64})-([0-9a-f]{${CHECK_DIGITS}})[.,;]?$`,
  "i",
);

/** Uses only characters that have no special meaning in a shell. */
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

const checkDigitsOf = (scope: string, { key, name }: GuardianCard): string =>
  digestOf(["ostrakon guardian card 1", scope, key, name]).slice(0, CHECK_DIGITS);

export const writeGuardianCard = (card: GuardianCard, scope: string): string =>
  ["guardian", encodeName(card.name), scope.slice(0, SCOPE_DIGITS), card.key, checkDigitsOf(scope, card)].join("-");

export function parseGuardianCard(text: string, scope: string): GuardianCard | { problem: CardProblem } {
  const refuse = (code: CardProblem["code"]): { problem: CardProblem } => ({ problem: { code, params: {} } });
  const line = text.length > MAX_CHARACTERS ? "" : text.replace(PACKAGING, "").replace(/\p{Pd}/gu, "-");
  if (!/^guardian-/i.test(line)) return refuse("not-a-card");
  const parts = CARD.exec(line);
  const name = inspect(guardianName, parts && decodeName(parts[1]));
  if (!parts || !("value" in name)) return refuse("card-damaged");
  const [start, key, check] = parts.slice(2).map((part) => part.toLowerCase());
  if (!scope.startsWith(start)) return refuse("card-of-another-election");
  const card = { key, name: name.value };
  return check === checkDigitsOf(scope, card) ? card : refuse("card-damaged");
}
