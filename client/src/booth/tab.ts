/**
 * What the browser's tab keeps through a reload (docs/booth.md, "What stays on your device"). An entry of the history
 * is neither shown, bookmarked nor passed on with the address, and no other page can read it.
 */
import type { SavedKnowledge } from "./knowledge.js";
import type { HistoryPort } from "./ports.js";
import { unlessForbidden } from "./shelf.js";
import type { Place } from "./state.js";

interface Entry {
  readonly place?: Place;
  /** Only in the entry whose address brought it, and only until the voter has signed in. */
  readonly code?: string;
  /** Only in the entry of the last screen. */
  readonly saved?: SavedKnowledge;
}

/**
 * Marks the address as this tab's own. Otherwise a link without a code would equal it, and opening that link again would
 * do nothing: the next voter would see the last one's receipt.
 */
const OPENED = "opened";

const currentEntry = (): Entry => (history.state as Entry | null) ?? {};
const storageKey = (): string => `ostrakon ${location.pathname}`;

const inStorage = <T>(use: (storage: Storage) => T): T | undefined => unlessForbidden(() => use(sessionStorage));

function store(saved: SavedKnowledge | undefined): void {
  inStorage((storage) => {
    if (saved) storage.setItem(storageKey(), JSON.stringify(saved));
    else storage.removeItem(storageKey());
  });
}

function keep(saved: SavedKnowledge | undefined, isDone: boolean): void {
  store(isDone ? undefined : saved);
  const entry: Entry = { place: currentEntry().place, saved: isDone ? saved : undefined };
  // Safari throws at a page that replaces its entry too often.
  if (JSON.stringify(entry) !== JSON.stringify(currentEntry())) history.replaceState(entry, "");
}

export const currentPlace = (): Place => currentEntry().place ?? "sign-in";

/** The address for a new visit, which knows nothing of the last. */
export function newVisitLink(): string {
  const fragment = new URLSearchParams(location.hash.slice(1));
  fragment.delete(OPENED);
  return `#${fragment.toString()}`;
}

/** Takes the code out of the address, so that it is not bookmarked or passed on with it. */
export function openTab(): HistoryPort {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const code = fragment.get("code") ?? undefined;
  // A visit that is not a reload may be another voter's.
  if (code !== undefined || !fragment.has(OPENED)) {
    // A link that was cut off after its code must not pass for an address typed without a fingerprint.
    if (code && !fragment.has("election")) fragment.set("election", "");
    fragment.delete("code");
    fragment.set(OPENED, "1");
    history.replaceState({ code } satisfies Entry, "", `${location.pathname}#${fragment.toString()}`);
    store(undefined);
  }
  const entry = currentEntry();
  return {
    code: entry.code ?? "",
    saved: inStorage((storage) => JSON.parse(storage.getItem(storageKey()) ?? "") as SavedKnowledge) ?? entry.saved,
    push(place) {
      history.pushState({ place } satisfies Entry, "");
    },
    keep,
  };
}
