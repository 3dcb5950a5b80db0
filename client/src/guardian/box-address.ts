import { findLink } from "@ostrakon/protocol";

/** The box's address in a text that is either that address, or a link to one of its elections. */
export function boxAddressIn(text: string): string | undefined {
  const address = text.replace(/\s+/g, "");
  const link = /^https?:\/\//i.test(address) ? findLink(address) : undefined;
  if (!link) return undefined;
  return link.electionId ? link.boxUrl : link.boxUrl + new URL(address).pathname.replace(/\/+$/, "");
}
