import { keyLabels } from "../formats/1/schemes/key-labels.js";
import type { Manifest } from "../manifest/manifest.js";
import { encryptAgain } from "./homomorphic/encrypt-again.js";
import { prepare } from "./homomorphic/prepare.js";
import { verifyBallot } from "./homomorphic/verify.js";
import { encryptMixedAgain, prepareMixed, verifyMixed } from "./mixed/ballot.js";
import { prepareWithCodes } from "./return-codes/prepare.js";
import { verifyWithCodes } from "./return-codes/verify.js";
import type { Scheme } from "./scheme.js";

const SCHEMES: Readonly<Record<Manifest["scheme"], Scheme>> = {
  homomorphic: {
    keyLabels,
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
