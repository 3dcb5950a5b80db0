import { guardianLink, publicLink, votingLink } from "@ostrakon/protocol";
import type { OfficeContext } from "./context.js";

/** An election's links that hold no secret. */
export interface Links {
  readonly guardian: string;
  /** From the opening on. */
  readonly public?: string;
  /** From the opening on, where voters have certificates and so share one link. */
  readonly voting?: string;
}

export function linksOf({ boxUrl, manifest: { id }, signer, certificates }: OfficeContext): Links {
  const { fingerprint } = signer;
  return {
    guardian: guardianLink(boxUrl, signer.setup),
    public: fingerprint && publicLink(boxUrl, id, fingerprint),
    voting: certificates && fingerprint && votingLink(boxUrl, id, fingerprint),
  };
}
