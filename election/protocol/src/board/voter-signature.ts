import * as z from "zod/mini";
import { chainShape } from "../certificates/shapes.js";
import type { ValidityCheck } from "../credentials/credential-kind.js";
import { credentialKindOf } from "../credentials/credential-kinds.js";
import type { Setup } from "../election.js";
import { hex32, parse } from "../encoding/shapes.js";
import { messageHash, type Message } from "../message.js";

const signerShape = z.object({ credential: hex32, certificates: z.optional(chainShape) });

/** Refuses a ballot that its voter has not signed. `digest` is that of the body. A check that is returned must pass too. */
export async function authenticateBallot(
  setup: Setup,
  { body, signature }: Message,
  digest: string,
): Promise<ValidityCheck | undefined> {
  const signer = parse(signerShape, body, "The ballot");
  const hash = messageHash(setup, "ballot", digest);
  return credentialKindOf(setup.manifest).authenticate(setup.manifest, { ...signer, hash, signature });
}
