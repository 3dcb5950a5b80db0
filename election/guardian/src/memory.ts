/** A guardian's storage in memory, for simulations. */
import type { BoardCopy } from "@ostrakon/transport";
import type { NoteStore } from "./holder/notes.js";

export function createMemoryNotes(text?: string): NoteStore {
  return {
    read: () => Promise.resolve(text),
    write: (latest) => Promise.resolve(void (text = latest)),
  };
}

/** `lines` is the copy itself, and changes with it. A copy that is set aside is forgotten. */
export const createMemoryCopy = (lines: string[] = []): BoardCopy => ({
  async *lines(from) {
    yield* await Promise.resolve(lines.slice(from));
  },
  lastLine: () => Promise.resolve(lines.at(-1)),
  append: (more) => Promise.resolve(void lines.push(...more)),
  setAside: () => Promise.resolve(void lines.splice(0)),
});
