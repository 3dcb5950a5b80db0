/** The revocation lists that are in force in one election (docs/certificates.md, "Revocation lists in the record"). */
import type { StatedList } from "./list-shape.js";
import { isSelfIssued, isValidAt, outlineOf, scopeOf, type Outline, type Scope } from "./outline.js";
import type { CertificatePolicy } from "./shapes.js";

export interface ListInForce extends Pick<StatedList, "chain" | "number" | "issued" | "nextUpdate"> {
  /** Its signer's name and key. */
  readonly issuer: string;
  readonly scope: Scope;
  readonly serials: ReadonlySet<string>;
  /** What its signer depends on. */
  readonly signer: Dependencies;
}

interface Dependency extends Pick<Outline, "serial" | "points"> {
  /** The name and key of an authority that may have issued it. */
  readonly issuer: string;
  /** Whether it is the first of its chain, as a voter's own is. */
  readonly isOwn: boolean;
}

/** The certificates that a ballot or a list depends on, each once for every authority that may have issued it. */
export type Dependencies = readonly Dependency[];

/** Any authority can issue a certificate with another's name and key identifier, but it cannot sign with that key. */
const authorityOf = ({ subject, key }: Outline): string => subject + key;

const mayHaveIssued = ({ subject, keyId }: Outline, { issuer, issuerKeyId }: Outline): boolean =>
  subject === issuer && (!keyId || !issuerKeyId || keyId === issuerKeyId);

/** An authority may keep a list for each of its keys and for each part of its certificates. None replaces another. */
const seriesOf = ({ chain, scope }: StatedList): string => [authorityOf(outlineOf(chain[0])), scope].join();

const isAtOneOf = ({ points }: Scope, names: readonly string[] = []): boolean =>
  !points || names.some((name) => points.has(name));

/** RFC 5280, 6.3.3, step b. A list says nothing of a certificate that it is not for. */
const isFor = (scope: Scope, { isOwn, points }: Dependency): boolean =>
  (isOwn ? scope.hasVoters : scope.hasAuthorities) && isAtOneOf(scope, points);

/** No voter's certificate is known at the opening. Only a root's own names a point at which it publishes itself. */
const servesOpening = (scope: Scope, authority: Outline): boolean =>
  scope.points && isSelfIssued(authority) ? isAtOneOf(scope, authority.points) : scope.hasVoters;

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

export const areValidAt = (certificates: readonly string[], time: string): boolean =>
  certificates.every((certificate) => isValidAt(outlineOf(certificate), time));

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
    const [issuer, signer] = [authorityOf(outlineOf(chain[0])), this.dependenciesOf(chain)];
    const [scope, serials] = [scopeOf(list.scope), new Set(list.serials)];
    const added = { chain, number, issued, nextUpdate, issuer, scope, serials, signer };
    return new RevocationLists(this.policy, new Map(this.#latest).set(seriesOf(list), added));
  }

  /** The certificates of a chain, and the manifest's authorities above them, which a ballot does not carry. */
  dependenciesOf(chain: readonly string[]): Dependencies {
    const authorities = [...this.#authorities.values()];
    const found = new Set(chain.map((certificate) => this.#authorities.get(certificate) ?? outlineOf(certificate)));
    for (const below of found) for (const above of authorities) if (mayHaveIssued(above, below)) found.add(above);
    const members = [...found];
    return members.flatMap((member, i) => {
      // A root and the first certificate that it issued often both have the number 1.
      if (authorities.includes(member) && isSelfIssued(member)) return [];
      const issuers = members.filter((above) => above !== member && mayHaveIssued(above, member)).map(authorityOf);
      const { serial, points } = member;
      return [...new Set(issuers)].map((issuer) => ({ issuer, serial, points, isOwn: i === 0 }));
    });
  }

  /** An authority gives no serial number twice, so a list's scope does not matter here. */
  revokesAny(dependencies: Dependencies): boolean {
    return this.inForce.some((list) =>
      dependencies.some(({ issuer, serial }) => issuer === list.issuer && list.serials.has(serial)),
    );
  }

  /** Whether a current list is for the voter's certificate, and for each one above it that any list is for. */
  vouchesFor(dependencies: Dependencies, time: string): boolean {
    return dependencies.every((dependency) => {
      const lists = this.#signedBy(dependency.issuer).filter(({ scope }) => isFor(scope, dependency));
      return lists.some((list) => this.#isGood(list, time)) || (!dependency.isOwn && lists.length === 0);
    });
  }

  /** The lists in force that this authority has signed. */
  listsOf(authority: string): ListInForce[] {
    return this.#signedBy(authorityOf(outlineOf(authority)));
  }

  /** The manifest's authorities for whose current list the opening must wait. */
  awaitedAt(time: string): string[] {
    return [...this.#authorities].flatMap(([certificate, authority]) => {
      // The board would take no list from the others, so the election could never open.
      const canGiveList =
        authority.maySignLists && isValidAt(authority, time) && !this.revokesAny(this.dependenciesOf([certificate]));
      const serves = (list: ListInForce): boolean => servesOpening(list.scope, authority) && this.#isGood(list, time);
      return authority.points && canGiveList && !this.listsOf(certificate).some(serves) ? certificate : [];
    });
  }

  #signedBy(authority: string): ListInForce[] {
    return this.inForce.filter(({ issuer }) => issuer === authority);
  }

  #isGood(list: ListInForce, time: string): boolean {
    return isCurrent(list, time) && !this.revokesAny(list.signer);
  }
}
