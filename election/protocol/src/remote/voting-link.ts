import { Refusal } from "../refusal.js";

/** The code and the fingerprint stand in the fragment, which a browser never sends. */
export function votingLink(boxUrl: string, electionId: string, fingerprint: string, code?: string): string {
  const fragment = new URLSearchParams({ ...(code && { code }), election: fingerprint });
  return `${boxUrl}/vote/${electionId}/#${fragment.toString()}`;
}

export interface VotingLink {
  readonly boxUrl: string;
  readonly electionId: string;
  readonly code?: string;
  readonly fingerprint?: string;
}

function urlIn(link: string): URL {
  try {
    return new URL(link);
  } catch {
    // The URL's own error would carry the link, and with it the code.
    throw new Refusal("malformed", "The voting link is not a web address.");
  }
}

export function readVotingLink(link: string): VotingLink {
  const { origin, pathname, hash } = urlIn(link);
  const [, prefix = "", electionId = ""] = /^(.*)\/vote\/([0-9a-f]+)\/$/.exec(pathname) ?? [];
  const fragment = new URLSearchParams(hash.slice(1));
  const [code, fingerprint] = ["code", "election"].map((name) => fragment.get(name) ?? undefined);
  return { boxUrl: origin + prefix, electionId, code, fingerprint };
}
