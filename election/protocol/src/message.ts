import * as z from "zod/mini";
import { hashTranscript } from "@ostrakon/crypto-lib";
import { digestOf } from "./canonical.js";
import type { Setup } from "./election.js";
import { hex } from "./shapes.js";
import { sign, type SigningKey } from "./signatures.js";

export const MESSAGE_KINDS = [
  "manifest",
  "guardians",
  "guardian-key",
  "guardian-shares",
  "guardian-confirmation",
  "roll",
  "open",
  "ballot",
  "confirmation",
  "extension",
  "close",
  "attestation",
  "round",
  "commitment",
  "reveal",
  "response",
  "shuffle",
  "decryption",
  "result",
] as const;
export type MessageKind = (typeof MESSAGE_KINDS)[number];

/** A voter's messages are judged by when they came, and nothing overtakes them. */
export const isVoters = (kind: MessageKind): boolean => kind === "ballot" || kind === "confirmation";

export const messageFields = { kind: z.enum(MESSAGE_KINDS), body: z.unknown(), signature: hex(64) };
export const messageShape = z.strictObject(messageFields);

/** Something that the office, a guardian, a voter or the box says. Its kind decides whose signature it needs. */
export interface Message<Body = unknown> {
  readonly kind: MessageKind;
  readonly body: Body;
  readonly signature: string;
}

/** What an author signs. `digest` is that of the body. */
export const messageHash = ({ HB }: Setup, kind: MessageKind, digest: string): Uint8Array =>
  hashTranscript(["ostrakon message 1", HB, kind, digest]);

export const signMessage = <Body>(setup: Setup, key: SigningKey, kind: MessageKind, body: Body): Message<Body> => ({
  kind,
  body,
  signature: sign(key, messageHash(setup, kind, digestOf(body))),
});
