/** The service's keys for an election are derived from its one seed, so asking for them stores nothing. */
import { fromBytes, groups, hashTranscript, range, stretch } from "@ostrakon/crypto-lib";
import type { Engine, GroupName, ModularGroup, SecretKey } from "@ostrakon/crypto-lib";
import { signingKeyFrom, type SigningKey } from "@ostrakon/protocol";
import type { ServiceKeys } from "@ostrakon/protocol/return-codes";

export interface OwnKeys {
  readonly signing: SigningKey;
  /** One part for each slot. */
  readonly slots: SecretKey<bigint>;
  readonly published: ServiceKeys;
}

export async function deriveKeys(
  { engine, seed }: { readonly engine: Engine; readonly seed: string },
  election: string,
  groupName: GroupName,
  slots: number,
): Promise<OwnKeys> {
  const group = groups[groupName] as ModularGroup;
  const signing = signingKeyFrom(hashTranscript(["ostrakon code service signing key 1", seed, election]));
  const exponents = range(slots).map(
    (slot) =>
      fromBytes(stretch(["ostrakon slot key 1", seed, election, groupName, slot], group.scalarBytes + 16)) % group.q,
  );
  const parts = await engine.exp(
    group,
    exponents.map((exponent) => ({ base: group.g, exponent })),
  );
  const published = { key: signing.public, slotKeys: parts.map((part) => group.encode(part)) };
  return { signing, slots: { publicKey: { group, parts }, exponents }, published };
}
