import { notesName, type Identity } from "@ostrakon/guardian";
import type { Manifest } from "@ostrakon/protocol";

/** A slug is short, since a file's name can have at most 255 bytes. */
const slug = (text: string): string =>
  Array.from(
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .trim(),
  )
    .slice(0, 26)
    .join("")
    .trim()
    .replaceAll(" ", "-");

/** The key's first digits tell apart two files that one guardian made, and two elections with one title. */
export function keyFileName({ title, languages }: Manifest, identity: Identity): string {
  const parts = ["guardian-key", slug(title[languages[0]]), slug(identity.name), notesName(identity).slice(-16, -8)];
  return `${parts.filter(Boolean).join("-")}.json`;
}
