import { sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from "@noble/hashes/sha2.js";
import type { CHash } from "@noble/hashes/utils.js";

export interface Hash {
  readonly digest: CHash;
  readonly oid: string;
  readonly hmacOid: string;
}

const NIST = "2.16.840.1.101.3.4.2";
const RSADSI = "1.2.840.113549.2";

export const HASHES = {
  sha1: { digest: sha1, oid: "1.3.14.3.2.26", hmacOid: `${RSADSI}.7` },
  sha224: { digest: sha224, oid: `${NIST}.4`, hmacOid: `${RSADSI}.8` },
  sha256: { digest: sha256, oid: `${NIST}.1`, hmacOid: `${RSADSI}.9` },
  sha384: { digest: sha384, oid: `${NIST}.2`, hmacOid: `${RSADSI}.10` },
  sha512: { digest: sha512, oid: `${NIST}.3`, hmacOid: `${RSADSI}.11` },
  sha512_224: { digest: sha512_224, oid: `${NIST}.5`, hmacOid: `${RSADSI}.12` },
  sha512_256: { digest: sha512_256, oid: `${NIST}.6`, hmacOid: `${RSADSI}.13` },
} satisfies Record<string, Hash>;

/** The hashes that a signature may use. */
export const SIGNATURE_HASHES = ["sha256", "sha384", "sha512"] as const;
export type SignatureHash = (typeof SIGNATURE_HASHES)[number];
