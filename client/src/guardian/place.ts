import { findLink } from "@ostrakon/protocol";

/** Where the page was loaded from, and so who could change it before the next visit. */
export type Place = "disk" | "box" | "host";

export function placeOf(address: string): Place {
  if (!/^https?:/.test(address)) return "disk";
  return findLink(address)?.electionId ? "box" : "host";
}
