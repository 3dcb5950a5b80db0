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

export function readVotingLink(link: string): VotingLink {
  const { origin, pathname, hash } = new URL(link);
  const [, prefix = "", electionId = ""] = /^(.*)\/vote\/([0-9a-f]+)\/$/.exec(pathname) ?? [];
  const fragment = new URLSearchParams(hash.slice(1));
  const [code, fingerprint] = ["code", "election"].map((name) => fragment.get(name) ?? undefined);
  return { boxUrl: origin + prefix, electionId, code, fingerprint };
}
