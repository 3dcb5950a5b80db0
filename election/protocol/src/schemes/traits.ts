import type { Manifest } from "../manifest/manifest.js";

export type TallyName = "sums" | "shuffled";

/** The facts about a scheme. They are apart from its cryptography, so that a page can ask without loading that. */
export interface SchemeTraits {
  /**
   * Whether voters have code sheets. Each then sends one ballot, which counts once it is confirmed. Otherwise a ballot
   * counts at once, and a later one replaces it.
   */
  readonly hasReturnCodes: boolean;
  /** How the guardians get from the ballots to the result. Only sums can be weighted. */
  readonly tally: TallyName;
}

export const SCHEME_TRAITS: Readonly<Record<Manifest["scheme"], SchemeTraits>> = {
  homomorphic: { hasReturnCodes: false, tally: "sums" },
  mixed: { hasReturnCodes: false, tally: "shuffled" },
  "return-codes": { hasReturnCodes: true, tally: "shuffled" },
};

export const traitsOf = ({ scheme }: Pick<Manifest, "scheme">): SchemeTraits => SCHEME_TRAITS[scheme];
