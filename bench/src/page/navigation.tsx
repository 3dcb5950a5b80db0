import type { JSX } from "preact";
import { PAGES } from "./pages.js";

/** It runs no suite, so it is not among `PAGES`. */
export const ENTROPY_PAGE = { file: "entropy.html", title: "Entropy" } as const;

/** Links to all the pages. `current` is the file of the one that is showing. */
export function Navigation({ current }: { current: string }): JSX.Element {
  // Without this, the demo's exp-servers would be lost on the way to another page.
  const servers = new URLSearchParams(location.search).get("servers");
  const query = servers ? `?${new URLSearchParams({ servers }).toString()}` : "";
  return (
    <nav aria-label="Benchmarks">
      {[...Object.values(PAGES), ENTROPY_PAGE].map(({ file, title }) => (
        <a key={file} href={file + query} aria-current={file === current ? "page" : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}
