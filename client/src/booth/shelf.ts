/** The browser's local storage (docs/booth.md, "What stays on your device"). */
import type { ShelfPort } from "./ports.js";

/** Where storage is forbidden or full, touching it throws. The booth then does without. */
export function unlessForbidden<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function openShelf(electionId: string): ShelfPort {
  const nameOf = (key: string): string => `ostrakon ${electionId} ${key}`;
  return {
    put(key, value) {
      unlessForbidden(() => {
        localStorage.setItem(nameOf(key), JSON.stringify(value));
      });
    },
    get: (key) => unlessForbidden((): unknown => JSON.parse(localStorage.getItem(nameOf(key)) ?? "")),
    clear(prefix) {
      unlessForbidden(() => {
        for (const name of Object.keys(localStorage))
          if (name.startsWith(nameOf(prefix))) localStorage.removeItem(name);
      });
    },
  };
}
