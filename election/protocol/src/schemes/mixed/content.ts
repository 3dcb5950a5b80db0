/** What the two schemes with prime-encoded ballots share: the key, and the ciphertext's form. */
import * as z from "zod/mini";
import type { Ciphertext, ModularGroup, PublicKey } from "@ostrakon/crypto-lib";
import type { Election } from "../../election.js";
import { exactly } from "../../encoding/shapes.js";

/** The manifest allows these schemes only in safe-prime groups. */
export const voteKey = ({ group, keys }: Election): PublicKey<bigint> & { readonly group: ModularGroup } => ({
  group: group as ModularGroup,
  parts: keys as readonly bigint[],
});

/** A ciphertext stands in a message as a list: alpha, then its betas. */
export const ciphertextShape = (betas: number): z.ZodMiniType<string[]> => exactly(1 + betas, z.string(), "elements");

/** Encrypts with powers that are at hand: g^r, and then each key's power of r. */
export const masked = (
  group: ModularGroup,
  [alpha, ...masks]: readonly bigint[],
  messages: readonly bigint[],
): Ciphertext<bigint> => ({
  alpha,
  betas: messages.map((message, i) => group.mul(masks[i], message)),
});

export const writeCiphertext = (group: ModularGroup, { alpha, betas }: Ciphertext<bigint>): string[] =>
  [alpha, ...betas].map((element) => group.encode(element));

export function readCiphertext(texts: readonly string[], read: (text: string) => bigint): Ciphertext<bigint> {
  const [alpha, ...betas] = texts.map(read);
  return { alpha, betas };
}
