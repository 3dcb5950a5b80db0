import type { Member } from "../members.js";
import { inPages } from "../storage/bulk.js";
import type { OfficeStore } from "../storage/store.js";

/** The members whose codes are about to go out. It keeps two numbers for each, and reads the rest when that is needed. */
export class Batch {
  /** The headings of the other columns that they have. */
  readonly extraHeadings = new Set<string>();
  readonly #store: OfficeStore;
  readonly #byGroup = new Map<string, Member>();
  readonly #positions: number[] = [];
  readonly #serials: number[] = [];

  constructor(store: OfficeStore) {
    this.#store = store;
  }

  get length(): number {
    return this.#positions.length;
  }

  get oneOfEachGroup(): Iterable<Member> {
    return this.#byGroup.values();
  }

  /** The member must be on the roll, so that nobody else can get their position in the list. */
  add(member: Member): void {
    this.#positions.push(member.position);
    this.#serials.push(member.serial);
    this.#byGroup.set(member.listed.group, member);
    for (const heading of Object.keys(member.listed.extra)) this.extraHeadings.add(heading);
  }

  /**
   * Gives the members in pages, as they were added or in an `order` of their indexes. It leaves out those whose code another
   * process has replaced or voided meanwhile, since the new one may be withheld.
   */
  async *read(size?: number, order: Iterable<number> = this.#positions.keys()): AsyncIterable<Member[]> {
    for await (const indexes of inPages(order, size)) {
      const positions = indexes.map((index) => this.#positions[index]);
      const found = new Map(
        (await this.#store.findMembers("position", positions)).map((each) => [each.position, each]),
      );
      const page = indexes.flatMap((index, i) => {
        const member = found.get(positions[i]);
        return member?.serial === this.#serials[index] && !member.isRemoved ? member : [];
      });
      if (page.length > 0) yield page;
    }
  }
}
