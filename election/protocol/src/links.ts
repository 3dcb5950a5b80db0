/** Links to an election's pages. What they vouch for stands in the fragment, which a browser never sends. */
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Setup } from "./election.js";
import { demand } from "./refusal.js";

/** Each page is served under `/<path>/<election id>/`. */
export const PAGE_PATHS = { booth: "vote", check: "check", guardian: "guardian", public: "election" } as const;
type Page = keyof typeof PAGE_PATHS;

const linkTo = (page: Page, boxUrl: string, electionId: string, fragment: Record<string, string>): string =>
  `${boxUrl}/${PAGE_PATHS[page]}/${electionId}/#${new URLSearchParams(fragment).toString()}`;

export const votingLink = (boxUrl: string, electionId: string, fingerprint: string, code?: string): string =>
  linkTo("booth", boxUrl, electionId, { ...(code && { code }), election: fingerprint });

/** With a `tracker`, the page looks that ballot up. */
export const publicLink = (boxUrl: string, electionId: string, fingerprint: string, tracker?: string): string =>
  linkTo("public", boxUrl, electionId, { election: fingerprint, ...(tracker && { tracker }) });

/** `ballot` is a challenged ballot's opening, which holds its choices. */
export const checkLink = (boxUrl: string, electionId: string, fingerprint: string, ballot: string): string =>
  linkTo("check", boxUrl, electionId, { election: fingerprint, ballot });

/** There is no key yet when guardians are invited, so their link carries the hash of what the key is to be made for. */
export const guardianLink = (boxUrl: string, { manifest, HT }: Setup): string =>
  linkTo("guardian", boxUrl, manifest.id, { [manifest.format === 1 ? "manifest" : "team"]: bytesToHex(HT) });

export interface PageLink {
  readonly boxUrl: string;
  /** Empty if the address is none of an election's pages. */
  readonly electionId: string;
  readonly code?: string;
  readonly fingerprint?: string;
  /** The hash HT, which in format 1 is the manifest's. */
  readonly teamHash?: string;
  readonly tracker?: string;
  readonly ballot?: string;
}

const PAGE_PATTERN = new RegExp(`^(.*)/(?:${Object.values(PAGE_PATHS).join("|")})/([0-9a-f]+)/$`, "i");

function urlIn(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    // The URL's own error would carry the link, and with it the code.
    return undefined;
  }
}

/** Undefined if the text is not a web address. */
export function findLink(text: string): PageLink | undefined {
  const url = urlIn(text);
  if (!url) return undefined;
  const [, prefix = "", electionId = ""] = PAGE_PATTERN.exec(url.pathname) ?? [];
  const fragment = new URLSearchParams(url.hash.slice(1));
  const [code, ballot] = ["code", "ballot"].map((name) => fragment.get(name) ?? undefined);
  // Someone who types an address from paper may use capitals.
  const [fingerprint, team, manifest, tracker] = ["election", "team", "manifest", "tracker"].map((name) =>
    fragment.get(name)?.toLowerCase(),
  );
  return {
    boxUrl: url.origin + prefix,
    electionId: electionId.toLowerCase(),
    code,
    fingerprint,
    teamHash: team ?? manifest,
    tracker,
    ballot,
  };
}

export function readLink(text: string): PageLink {
  const link = findLink(text);
  demand(link, "malformed", "The link is not a web address.");
  return link;
}
