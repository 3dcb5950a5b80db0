/** The service's keys for an election. Each follows from a seed, so asking for them again gives the same. */
import { fromBytes, groups, hashTranscript, range, stretch } from "@ostrakon/crypto-lib";
import type { Engine, GroupName, ModularGroup, SecretKey } from "@ostrakon/crypto-lib";
import { signingKeyFrom, type SigningKey } from "@ostrakon/protocol";

/** It comes from the database's seed, so the service can sign its list when the slot keys are gone. */
export const signingKeyOf = (seed: string, election: string): SigningKey =>
  signingKeyFrom(hashTranscript(["ostrakon code service signing key 1", seed, election]));

/** A key with one part for each slot. */
export async function deriveSlotKeys(
  engine: Engine,
  seed: string,
  election: string,
  groupName: GroupName,
  slots: number,
): Promise<SecretKey<bigint>> {
  const group = groups[groupName] as ModularGroup;
  const exponents = range(slots).map(
    (slot) =>
      fromBytes(stretch(["ostrakon slot key 1", seed, election, groupName, slot], group.scalarBytes + 16)) % group.q,
  );
  const parts = await engine.exp(
    group,
    exponents.map((exponent) => ({ base: group.g, exponent })),
  );
  return { publicKey: { group, parts }, exponents };
}

/** As they stand in the manifest. */
export const encodeSlotKeys = ({ publicKey: { group, parts } }: SecretKey<bigint>): string[] =>
  parts.map((part) => group.encode(part));
