/** How much of a board may wait for the checkers at once, for each of their threads. */
const ENTRIES_AHEAD = 48;
const CHARACTERS_AHEAD = 2 ** 19;

/** Entries that the checkers work on, oldest first. */
export class Backlog<T> {
  readonly #items: { readonly item: T; readonly characters: number }[] = [];
  #characters = 0;

  push(item: T, characters: number): void {
    this.#items.push({ item, characters });
    this.#characters += characters;
  }

  /** Takes out the oldest, until no more are left than keep `threads` busy. With 0 it takes all. */
  *drain(threads: number): Iterable<T> {
    const items = this.#items;
    while (
      items.length > threads &&
      (items.length > ENTRIES_AHEAD * threads || this.#characters > CHARACTERS_AHEAD * threads)
    ) {
      const [{ item, characters }] = items.splice(0, 1);
      this.#characters -= characters;
      yield item;
    }
  }
}
