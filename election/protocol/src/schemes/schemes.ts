import type { Manifest } from "../manifest/manifest.js";
import { withParts } from "../parts/with-parts.js";
import { encryptAgain } from "./homomorphic/encrypt-again.js";
import { prepare } from "./homomorphic/prepare.js";
import { verifyBallot } from "./homomorphic/verify.js";
import type { Scheme } from "./scheme.js";

const homomorphic = { prepare, encryptAgain, verifyBallot };

/** The schemes that shuffle are loaded on demand, so that a booth fetches only the one that its election has. */
const SCHEMES: Readonly<Record<Manifest["format"], Readonly<Record<Manifest["scheme"], Scheme>>>> = {
  1: {
    homomorphic,
    mixed: {
      prepare: async (context, frame, options) =>
        (await import("../formats/1/schemes/mixed.js")).prepareMixed(context, frame, options),
      encryptAgain: async (...args) => (await import("../formats/1/schemes/mixed.js")).encryptMixedAgain(...args),
      verifyBallot: async (engine, frame, content) =>
        (await import("../formats/1/schemes/mixed.js")).verifyMixed(engine, frame, content),
    },
    "return-codes": {
      prepare: async (...args) =>
        (await import("../formats/1/schemes/return-codes-prepare.js")).prepareWithCodes(...args),
      verifyBallot: async (...args) =>
        (await import("../formats/1/schemes/return-codes-verify.js")).verifyWithCodes(...args),
    },
  },
  2: {
    homomorphic: /* @__PURE__ */ withParts(homomorphic),
    mixed: /* @__PURE__ */ withParts({
      prepare: async (context, frame, options) =>
        (await import("./mixed/prepare.js")).prepareMixed(context, frame, options),
      encryptAgain: async (...args) => (await import("./mixed/prepare.js")).encryptMixedAgain(...args),
      verifyBallot: async (engine, frame, content) =>
        (await import("./mixed/verify.js")).verifyMixed(engine, frame, content),
    }),
    "return-codes": {
      hasAnnex: true,
      prepare: async (...args) => (await import("./return-codes/prepare.js")).prepareWithCodes(...args),
      verifyBallot: async (engine, frame, content) =>
        (await import("./return-codes/verify.js")).verifyWithCodes(engine, frame, content),
    },
  },
};

export const schemeOf = ({ format, scheme }: Pick<Manifest, "format" | "scheme">): Scheme => SCHEMES[format][scheme];
