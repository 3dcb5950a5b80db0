import { readLink, type PageLink } from "@ostrakon/protocol";
import { readHash } from "@ostrakon/protocol/encoding";
import { UsageError } from "./errors.js";

/** No message here may quote the link, which can hold a voting code. */
export function parseLink(text: string): PageLink {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && !url.pathname.endsWith("/")) url.pathname += "/";
  const link = url && ["http:", "https:"].includes(url.protocol) ? readLink(url.href) : undefined;
  if (!link?.electionId) {
    throw new UsageError("Give one of the election's links, such as https://vote.example.org/election/ID/#election=…");
  }
  const [fingerprint, teamHash] = [link.fingerprint, link.teamHash].map((typed) => {
    const hash = typed === undefined ? undefined : readHash(typed);
    if (typed !== undefined && !hash) throw new UsageError("The link's fingerprint is cut off. Copy the whole link.");
    return hash;
  });
  if (!fingerprint && !teamHash) {
    console.error("Warning: The link has no fingerprint, so the box's word is taken for the election and its office.");
  }
  return { boxUrl: link.boxUrl, electionId: link.electionId, fingerprint, teamHash };
}
