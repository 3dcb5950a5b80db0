/** What the booth's other screens know of those for ranked contests, scores and write-ins, which load on demand. */
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Contest } from "@ostrakon/protocol";
import type { ContestProps, ScreenProps } from "../screens/props.js";

interface Parts {
  readonly screenOf: (contest: Contest) => ((props: ContestProps) => JSX.Element) | undefined;
  readonly PartSummary: (props: ScreenProps & { contest: Contest }) => JSX.Element;
  readonly PublishedNote: (props: ScreenProps) => JSX.Element | null;
}

export const parts = signal<Parts | undefined>(undefined);

export function WhatIsPublished(props: ScreenProps): JSX.Element | undefined {
  const Note = parts.value?.PublishedNote;
  return Note && <Note {...props} />;
}
