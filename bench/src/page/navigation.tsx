import type { JSX } from "preact";
import { en as words } from "@ostrakon/locales/bench";
import { PAGES } from "./pages.js";

/** It runs no suite, so it is not among `PAGES`. */
export const ENTROPY_PAGE = { file: "entropy.html", title: words.entropy.title } as const;

/** Links to all the pages. `current` is the file of the one that is showing. */
export function Navigation({ current }: { current: string }): JSX.Element {
  // Without this, the demo's exp-servers would be lost on the way to another page.
  const servers = new URLSearchParams(location.search).get("servers");
  const query = servers ? `?${new URLSearchParams({ servers }).toString()}` : "";
  return (
    <nav aria-label={words.navigation}>
      {[...Object.values(PAGES), ENTROPY_PAGE].map(({ file, title }) => (
        <a key={file} href={file + query} aria-current={file === current ? "page" : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}
