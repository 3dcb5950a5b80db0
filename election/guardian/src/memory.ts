/** A guardian's notes in memory, for simulations. */
import type { NoteStore } from "./holder/notes.js";

export function createMemoryNotes(text?: string): NoteStore {
  return {
    read: () => Promise.resolve(text),
    write: (latest) => Promise.resolve(void (text = latest)),
  };
}
