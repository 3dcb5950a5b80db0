/** What manifests and ballots hold of certificates (docs/certificates.md, "Format"). */
import * as z from "zod/mini";
import { listOf } from "../encoding/shapes.js";

const IDENTITY_KINDS = ["email", "serial-number", "uid", "common-name"] as const;
export const MAX_AUTHORITIES = 8;
/** A chain has the voter's own certificate, and up to three between it and the manifest's authority. */
export const MAX_CHAIN_LENGTH = 4;
export const MAX_CERTIFICATE_BYTES = 8192;

const certificate = z.string().check(
  z.maxLength(2 * MAX_CERTIFICATE_BYTES, `A certificate may have at most ${MAX_CERTIFICATE_BYTES} bytes`),
  z.refine((text) => text.length % 2 === 0 && /^[0-9a-f]+$/.test(text), "Expected DER in lower-case hex"),
);

export const certificatePolicyShape = z.strictObject({
  kind: z.literal("certificate"),
  /** What in a certificate names the voter. */
  identity: z.enum(IDENTITY_KINDS),
  authorities: listOf(certificate, 1, MAX_AUTHORITIES),
});

/** Whose certificates an election takes. */
export type CertificatePolicy = z.infer<typeof certificatePolicyShape>;
export type IdentityKind = CertificatePolicy["identity"];

/** The voter's own certificate comes first. */
export const chainShape = listOf(certificate, 1, MAX_CHAIN_LENGTH);
