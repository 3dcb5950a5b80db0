/** Who a certificate's holder is on the roll (docs/certificates.md, "Who a certificate names"). */
import { bytesToHex } from "@noble/hashes/utils.js";
import { hashTranscript } from "@ostrakon/crypto-lib";
import type { IdentityKind } from "./shapes.js";

/**
 * Latin, Greek, Cyrillic, Arabic, Hangul and kana, all assigned by Unicode 6.0, so that their NFC can never change. A
 * newer character composes on one runtime and not on another, and then a box takes a ballot that a guardian refuses.
 */
const SETTLED =
  /[\u3099-\u30ff -\u036f\u0386-\u038a\u038c\u038e-\u03a1\u03a3-\u04ff\u0620-\u065f\u1100-\u11ff\u1e00-\u1eff\u3041-\u3096\uac00-\ud7a3]+/g;

/**
 * The one spelling of an identity, if it can be one. Only A to Z lose their case: wider folding changes with Unicode's
 * versions, and would let two people whom the authority tells apart be one voter.
 */
export function normalIdentity(kind: IdentityKind, text: string): string | undefined {
  if (kind === "email" && !/^[!-?A-~]+@[!-?A-~]+$/.test(text)) return undefined;
  const words = text
    .replace(SETTLED, (run) => run.normalize("NFC"))
    .split(" ")
    .filter(Boolean);
  return words.length > 0 ? words.join(" ").replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : undefined;
}

/** `identity` must come from `normalIdentity`. Anybody who can guess the identity can compute this credential. */
export const credentialOfIdentity = (electionId: string, kind: IdentityKind, identity: string): string =>
  bytesToHex(hashTranscript(["ostrakon certificate identity 1", electionId, kind, identity]));
