import type { Manifest } from "../manifest.js";
import { prepare } from "./homomorphic/prepare.js";
import { count, targets } from "./homomorphic/tally.js";
import { verifyBallot } from "./homomorphic/verify.js";
import type { Scheme } from "./scheme.js";

const SCHEMES: Readonly<Record<Manifest["scheme"], Scheme>> = {
  homomorphic: {
    revoting: true,
    // Nothing here is encrypted under the second key, but ElectionGuard's hashes cover it.
    keyLabels: () => ["pk_vote", "pk_data"],
    prepare,
    verifyBallot,
    targets,
    count,
  },
};

export const schemeOf = (manifest: Manifest): Scheme => SCHEMES[manifest.scheme];
