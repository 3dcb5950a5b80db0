/** Numbers distinct texts from 0, to find those that repeat. A `Map` of a million texts would take three times the memory. */
export class TextIndex {
  /** All the texts, one after another. Text number n ends at `#ends[n]`. */
  #bytes = Buffer.alloc(1024);
  readonly #ends: number[] = [];
  /** An open hash table of the texts' numbers plus one. At least half of it is empty. */
  #slots = new Uint32Array(16);

  get size(): number {
    return this.#ends.length;
  }

  /** The number of this text. A new one gets the next, which is the `size` before the call. */
  numberOf(text: string): number {
    const start = this.#startOf(this.size);
    const room = start + Buffer.byteLength(text);
    if (room > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], Math.ceil(1.5 * room));
    const end = start + this.#bytes.write(text, start);
    const slot = this.#findSlot(start, end);
    if (this.#slots[slot] > 0) return this.#slots[slot] - 1;
    this.#slots[slot] = this.#ends.push(end);
    if (2 * this.size > this.#slots.length) {
      this.#slots = new Uint32Array(2 * this.#slots.length);
      this.#ends.forEach((own, number) => (this.#slots[this.#findSlot(this.#startOf(number), own)] = number + 1));
    }
    return this.size - 1;
  }

  textOf(number: number): string {
    return this.#bytes.toString("utf8", this.#startOf(number), this.#ends[number]);
  }

  #startOf(number: number): number {
    return number === 0 ? 0 : this.#ends[number - 1];
  }

  /** The slot of the text that has these bytes, or the empty one where it belongs. */
  #findSlot(start: number, end: number): number {
    const [bytes, mask] = [this.#bytes, this.#slots.length - 1];
    // FNV-1a, with its high bits folded into the low ones.
    let hash = 0x811c9dc5;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const number = this.#slots[slot] - 1;
      if (number < 0 || bytes.compare(bytes, start, end, this.#startOf(number), this.#ends[number]) === 0) return slot;
    }
  }
}
