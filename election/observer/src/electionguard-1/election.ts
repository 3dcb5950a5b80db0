/** Steps 1 to 3: the constants, the manifest, the guardians, and the context that binds them. */
import { product } from "@ostrakon/crypto-lib";
import type { Equations } from "./equations.js";
import { demand, Place } from "./fault.js";
import { g, group, p, q } from "./group.js";
import { hash } from "./hash.js";
import { FILES, FOLDERS } from "./layout.js";
import { manifestShape } from "./manifest-shape.js";
import { manifestOf, type Manifest } from "./manifest.js";
import { demandProof, keyProof, type Setting } from "./proofs.js";
import type { Reader } from "./reader.js";
import { constantsShape, contextShape, guardianShape, type ContextJson, type GuardianJson } from "./shapes.js";

export interface Guardian {
  readonly id: string;
  /** The point at which the other guardians' polynomials give this guardian's shares. */
  readonly x: number;
  /** The first commitment is the guardian's public key. */
  readonly commitments: readonly bigint[];
}

export interface Election extends Setting {
  readonly manifest: Manifest;
  /** Sorted by `x`. */
  readonly guardians: readonly Guardian[];
  readonly quorum: number;
}

async function checkConstants(reader: Reader): Promise<void> {
  const constants = await reader.load(FILES.constants, constantsShape);
  const standard = { large_prime: p, small_prime: q, cofactor: (p - 1n) / q, generator: g };
  for (const name of Object.keys(standard) as (keyof typeof standard)[]) {
    const cause = `The ${name} is not the standard one of ElectionGuard 1.x.`;
    demand(constants[name] === standard[name], new Place(FILES.constants), "wrong-constants", cause);
  }
}

function examineGuardian(json: GuardianJson, k: number, place: Place, batch: Equations): void {
  const { election_commitments: commitments, election_proofs: proofs } = json;
  const counts = `It has ${commitments.length} commitments`;
  demand(commitments.length === k, place, "wrong-commitment-count", `${counts}, and the quorum is ${k}.`);
  const keyIsFirst = json.election_public_key === commitments[0];
  demand(keyIsFirst, place, "wrong-guardian-key", "The election_public_key is not the first commitment.");
  demand(proofs.length === k, place, "misplaced-key-proof", `${counts}, and ${proofs.length} proofs.`);
  proofs.forEach((proof, j) => {
    const here = place.within("proof", j);
    demand(proof.public_key === commitments[j], here, "misplaced-key-proof", `It is not about commitment ${j}.`);
    batch.member(commitments[j], here, "public_key");
    demandProof(batch, here, keyProof(proof));
  });
}

async function checkGuardians(reader: Reader, { number_of_guardians: n, quorum: k }: ContextJson): Promise<Guardian[]> {
  const files = await reader.list(FOLDERS.guardians);
  const count = `It has ${files.length} guardians, and ${FILES.context} says ${n}.`;
  demand(files.length === n, new Place(FOLDERS.guardians), "wrong-guardian-count", count);
  const guardians: Guardian[] = [];
  await reader.stream(files, guardianShape, (json, file, batch) => {
    const place = new Place(file);
    const { guardian_id: id, sequence_order: x } = json;
    const twin = guardians.findIndex((other) => other.id === id || other.x === x);
    if (twin >= 0) throw place.fault("repeated-guardian", `It has the id or the sequence_order of ${files[twin]}.`);
    examineGuardian(json, k, place, batch);
    guardians.push({ id, x, commitments: json.election_commitments });
  });
  // The commitments were hashed in the order in which the guardians turned up, which the record does not keep.
  return guardians.sort((a, b) => a.x - b.x);
}

export async function checkElection(reader: Reader): Promise<Election> {
  await checkConstants(reader);
  const manifest = manifestOf(await reader.load(FILES.manifest, manifestShape), new Place(FILES.manifest));
  const context = await reader.load(FILES.context, contextShape);
  const place = new Place(FILES.context);
  const { number_of_guardians: n, quorum: k } = context;
  demand(k <= n, place, "out-of-range", `The quorum is ${k}, of only ${n} guardians.`);
  demand(context.elgamal_public_key !== 1n, place, "out-of-range", "The key is 1, so no ballot is encrypted.");
  const M = manifest.hash;
  const changed = `The manifest_hash is not that of ${FILES.manifest}, which was changed or is another election's.`;
  demand(context.manifest_hash === M, place, "wrong-manifest-hash", changed);

  const guardians = await checkGuardians(reader, context);
  const keys = guardians.map(({ commitments }) => commitments[0]);
  const K = product(group, keys);
  const C = hash(guardians.flatMap(({ commitments }) => commitments));
  const Q = hash(p, q, g, n, k, M);
  const Qe = hash(Q, C);
  demand(context.elgamal_public_key === K, place, "wrong-joint-key", "The key is not the product of the guardians'.");
  demand(context.commitment_hash === C, place, "wrong-commitment-hash", "The commitment_hash is not the guardians'.");
  demand(context.crypto_base_hash === Q, place, "wrong-base-hash", "The crypto_base_hash is wrong.");
  const extendedHolds = context.crypto_extended_base_hash === Qe;
  demand(extendedHolds, place, "wrong-extended-hash", "The crypto_extended_base_hash is wrong.");
  return { manifest, guardians, quorum: k, key: K, extendedHash: Qe };
}
