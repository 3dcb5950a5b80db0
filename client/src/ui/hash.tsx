import type { JSX } from "preact";

/** Groups of eight are easier to compare. */
const inEights = (hash: string): string => hash.replace(/.{8}(?!$)/g, "$& ");

export const Hash = ({ hash }: { hash: string }): JSX.Element => <code>{inEights(hash)}</code>;

/** Its lines break at the same places on every screen, so that a voter can compare two screens. */
export const Tracker = ({ tracker }: { tracker: string }): JSX.Element => (
  <code class="tracker">{inEights(tracker)}</code>
);
