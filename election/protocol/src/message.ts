import * as z from "zod/mini";
import { hashTranscript } from "@ostrakon/crypto-lib";
import type { Setup } from "./election.js";
import { digestOf } from "./encoding/canonical.js";
import { sign, type SigningKey, type VoterKey } from "./signatures.js";

const MESSAGE_KINDS = [
  "manifest",
  "draft",
  "guardians",
  "guardian-key",
  "guardian-shares",
  "guardian-confirmation",
  "presence",
  "roll",
  "pages",
  "open",
  "start",
  "ballot",
  "confirmation",
  "extension",
  "withdrawal",
  "notice",
  "revocations",
  "cancel",
  "stop",
  "confirmations",
  "waiver",
  "close",
  "attestation",
  "round",
  "commitment",
  "reveal",
  "response",
  "shuffle",
  "blinding",
  "decryption",
  "write-ins",
  "spellings",
  "merge",
  "result",
] as const;
export type MessageKind = (typeof MESSAGE_KINDS)[number];

/** The box judges a voter's message by the time that it arrived, and lets no close overtake it. */
export const isVoterMessage = (kind: MessageKind): boolean => kind === "ballot" || kind === "confirmation";

/** 64 bytes by Ed25519, or as many as the modulus of a voter's RSA key has. */
const signature = z
  .string()
  .check(z.regex(/^(?:[0-9a-f]{2}){64,1024}$/, "Expected 64 to 1024 bytes in lower-case hex"));

export const messageFields = { kind: z.enum(MESSAGE_KINDS), body: z.unknown(), signature };
export const messageShape = z.strictObject(messageFields);

/** Something that the office, a guardian, a voter or the box says. Its kind decides whose signature it needs. */
export interface Message<Body = unknown> {
  readonly kind: MessageKind;
  readonly body: Body;
  readonly signature: string;
}

/** What an author signs. `digest` is that of the body. */
export const messageHash = ({ HS }: Pick<Setup, "HS">, kind: MessageKind, digest: string): Uint8Array =>
  hashTranscript(["ostrakon message 1", HS, kind, digest]);

export const signMessage = <Body>(
  setup: Pick<Setup, "HS">,
  key: SigningKey,
  kind: MessageKind,
  body: Body,
): Message<Body> => ({
  kind,
  body,
  signature: sign(key, messageHash(setup, kind, digestOf(body))),
});

/** Certificates go into the signed body, so that nobody else can exchange them. */
export function signBallot<Body extends object>(setup: Setup, key: VoterKey, ballot: Body): Message<Body> {
  if ("secret" in key) return signMessage(setup, key, "ballot", ballot);
  const body = { ...ballot, certificates: key.certificates };
  return { kind: "ballot", body, signature: key.sign(messageHash(setup, "ballot", digestOf(body))) };
}
