/** Lists as long as a roll. As an array of objects, a million voters would take most of a gigabyte. */
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";

/** What an array and a `PackedList` can both do. */
export interface Listing<T> extends Iterable<T> {
  readonly length: number;
  at(index: number): T | undefined;
}

const PAGE_ITEMS = 256;

/** Keeps its items as compressed JSON, so they must be plain data, and must not be changed once they are in it. */
export class PackedList<T> implements Listing<T> {
  readonly #pages: Uint8Array[] = [];
  #tail: T[] = [];
  #opened?: { readonly number: number; readonly items: readonly T[] };

  get length(): number {
    return this.#pages.length * PAGE_ITEMS + this.#tail.length;
  }

  push(item: T): void {
    if (this.#tail.push(item) < PAGE_ITEMS) return;
    // Without the copy, each page would keep the whole of zlib's larger buffer.
    this.#pages.push(new Uint8Array(deflateRawSync(JSON.stringify(this.#tail), { level: constants.Z_BEST_SPEED })));
    this.#tail = [];
  }

  /** It is quick only near the index that was read last. */
  at(index: number): T | undefined {
    const place = index < 0 ? this.length + index : index;
    if (place < 0 || place >= this.length) return undefined;
    return this.#open(Math.floor(place / PAGE_ITEMS))[place % PAGE_ITEMS];
  }

  *[Symbol.iterator](): Iterator<T> {
    for (let number = 0; number <= this.#pages.length; number++) yield* this.#open(number);
  }

  #open(number: number): readonly T[] {
    if (number === this.#pages.length) return this.#tail;
    if (this.#opened?.number !== number) {
      const json = inflateRawSync(this.#pages[number]).toString();
      this.#opened = { number, items: JSON.parse(json) as T[] };
    }
    return this.#opened.items;
  }
}

export function* pagesOf<T>(items: Iterable<T>, size: number): Generator<T[], undefined> {
  let page: T[] = [];
  for (const item of items) {
    if (page.push(item) < size) continue;
    yield page;
    page = [];
  }
  if (page.length > 0) yield page;
}

export const firstOf = <T>(items: Iterable<T>, count: number): T[] =>
  count > 0 ? (pagesOf(items, count).next().value ?? []) : [];
