/** The revocation lists that are in force in one election (docs/certificates.md, "Revocation lists in the record"). */
import type { StatedList } from "./list-shape.js";
import { outlineOf, type Outline } from "./outline.js";
import type { CertificatePolicy } from "./shapes.js";

export interface ListInForce extends Pick<StatedList, "chain" | "number" | "issued" | "nextUpdate"> {
  /** The digest of its issuer's name. */
  readonly issuer: string;
  readonly serials: ReadonlySet<string>;
}

/** The certificates that a ballot or a list depends on, each by its issuer and serial number. The signer's own is first. */
export type Dependencies = readonly Pick<Outline, "issuer" | "serial">[];

const mayHaveIssued = ({ subject, keyId }: Outline, { issuer, issuerKeyId }: Outline): boolean =>
  subject === issuer && (!keyId || !issuerKeyId || keyId === issuerKeyId);

/** An authority may keep a list for each of its keys and for each part of its certificates. None replaces another. */
function seriesOf({ chain, scope }: StatedList): string {
  const { subject, key } = outlineOf(chain[0]);
  return [subject, key, scope].join();
}

/** Whether `list` may take the place of `last`. The time never goes back, or a list without a number could bring back an old one. */
export function isLater(list: StatedList, last: ListInForce): boolean {
  if (list.number === null || last.number === null) return list.issued > last.issued;
  return BigInt(list.number) > BigInt(last.number) && list.issued >= last.issued;
}

/** The authority's clock may be a little ahead of the box's. */
const MAX_LEAD_MS = 5 * 60_000;

export const isFromFuture = ({ issued }: Pick<StatedList, "issued">, time: string): boolean =>
  Date.parse(issued) - Date.parse(time) > MAX_LEAD_MS;

export const isCurrent = ({ nextUpdate }: Pick<StatedList, "nextUpdate">, time: string): boolean => time <= nextUpdate;

/** It never changes, so a rule can try a list out before the list is on the board. */
export class RevocationLists {
  readonly policy: CertificatePolicy;
  readonly #authorities: ReadonlyMap<string, Outline>;
  readonly #latest: ReadonlyMap<string, ListInForce>;

  constructor(policy: CertificatePolicy, latest: ReadonlyMap<string, ListInForce> = new Map()) {
    this.policy = policy;
    this.#authorities = new Map(policy.authorities.map((certificate) => [certificate, outlineOf(certificate)]));
    this.#latest = latest;
  }

  get inForce(): ListInForce[] {
    return [...this.#latest.values()];
  }

  /** The list that `list` would replace. */
  before(list: StatedList): ListInForce | undefined {
    return this.#latest.get(seriesOf(list));
  }

  with(list: StatedList): RevocationLists {
    const { chain, number, issued, nextUpdate } = list;
    const issuer = outlineOf(chain[0]).subject;
    const added = { chain, number, issued, nextUpdate, issuer, serials: new Set(list.serials) };
    return new RevocationLists(this.policy, new Map(this.#latest).set(seriesOf(list), added));
  }

  /** The certificates of a chain, and the manifest's authorities above them, which a ballot does not carry. */
  dependenciesOf(chain: readonly string[]): Dependencies {
    const authorities = [...this.#authorities.values()];
    const found = new Set(chain.map((certificate) => this.#authorities.get(certificate) ?? outlineOf(certificate)));
    for (const below of found) for (const above of authorities) if (mayHaveIssued(above, below)) found.add(above);
    // A root and the first certificate that it issued often both have the number 1.
    const isRoot = (each: Outline): boolean => authorities.includes(each) && each.subject === each.issuer;
    return [...found].filter((each) => !isRoot(each)).map(({ issuer, serial }) => ({ issuer, serial }));
  }

  /** A list covers all certificates under its issuer's name, since an authority with a new key signs for its old ones too. */
  revokesAny(dependencies: Dependencies): boolean {
    return this.inForce.some((list) =>
      dependencies.some(({ issuer, serial }) => issuer === list.issuer && list.serials.has(serial)),
    );
  }

  /** Whether the voter's issuer has a current list, and no authority above it has only lists that are out of date. */
  vouchesFor(dependencies: Dependencies, time: string): boolean {
    return dependencies.every(
      ({ issuer }, i) => this.#hasCurrent(issuer, time) || (i > 0 && this.#under(issuer).length === 0),
    );
  }

  /** The lists in force under the name of this authority. */
  listsOf(authority: string): ListInForce[] {
    return this.#under(outlineOf(authority).subject);
  }

  /** The manifest's authorities for whose current list the opening must wait. */
  awaitedAt(time: string): string[] {
    return [...this.#authorities].flatMap(([certificate, { subject, namesDistributionPoint, maySignLists }]) => {
      // The board would take no list from the others, so the election could never open.
      const canGiveList = maySignLists && !this.revokesAny(this.dependenciesOf([certificate]));
      return namesDistributionPoint && canGiveList && !this.#hasCurrent(subject, time) ? certificate : [];
    });
  }

  #under(name: string): ListInForce[] {
    return this.inForce.filter(({ issuer }) => issuer === name);
  }

  #hasCurrent(name: string, time: string): boolean {
    return this.#under(name).some((list) => isCurrent(list, time));
  }
}
