import type { JSX } from "preact";
import type { Manifest, Text } from "@ostrakon/protocol";

/** The first of the reader's languages that the text has, or else the election's first. */
function languageOf({ languages }: Manifest, text: Text): string {
  const offered = languages.filter((tag) => tag in text);
  if (offered.length === 1) return offered[0];
  const primary = (tag: string): string => tag.split("-")[0];
  const matches = navigator.languages.flatMap((wanted) => [
    ...offered.filter((tag) => tag.toLowerCase() === wanted.toLowerCase()),
    ...offered.filter((tag) => primary(tag) === primary(wanted)),
  ]);
  return matches.at(0) ?? languages[0];
}

export const translate = (manifest: Manifest, text: Text): string => text[languageOf(manifest, text)];

/** An officer's text, marked with its language and kept from reordering the text around it. */
export function Translated({ manifest, text }: { manifest: Manifest; text: Text }): JSX.Element {
  return <bdi lang={languageOf(manifest, text)}>{translate(manifest, text)}</bdi>;
}
