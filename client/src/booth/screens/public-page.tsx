import type { JSX } from "preact";
import { publicLink, readLink, type Manifest } from "@ostrakon/protocol";
import { words } from "../words.js";

/** The address of this election's public page, which with a tracker opens at that ballot. */
export function publicPageOf({ id }: Manifest, tracker?: string): string {
  const { boxUrl, fingerprint = "" } = readLink(location.href);
  return publicLink(boxUrl, id, fingerprint, tracker);
}

export const PublicPageLink = ({ manifest }: { manifest: Manifest }): JSX.Element => (
  <p class="screen-only">
    <a href={publicPageOf(manifest)}>{words.publicPage}</a>
  </p>
);
