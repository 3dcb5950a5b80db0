import type { Manifest } from "../manifest/manifest.js";
import { encryptAgain } from "./homomorphic/encrypt-again.js";
import { prepare } from "./homomorphic/prepare.js";
import { verifyBallot } from "./homomorphic/verify.js";
import { encryptMixedAgain, prepareMixed, verifyMixed } from "./mixed/ballot.js";
import { keyLabels } from "./mixed/layout.js";
import { prepareWithCodes } from "./return-codes/prepare.js";
import { verifyWithCodes } from "./return-codes/verify.js";
import type { Scheme } from "./scheme.js";

const SCHEMES: Readonly<Record<Manifest["scheme"], Scheme>> = {
  homomorphic: {
    // Nothing here is encrypted under the second key, but ElectionGuard's hashes cover it.
    keyLabels: () => ["pk_vote", "pk_data"],
    prepare,
    encryptAgain,
    verifyBallot,
  },
  mixed: {
    keyLabels,
    prepare: prepareMixed,
    encryptAgain: encryptMixedAgain,
    verifyBallot: verifyMixed,
  },
  "return-codes": {
    keyLabels,
    prepare: prepareWithCodes,
    verifyBallot: verifyWithCodes,
  },
};

export const schemeOf = ({ scheme }: Pick<Manifest, "scheme">): Scheme => SCHEMES[scheme];
