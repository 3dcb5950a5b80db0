/** Publishing an authority's revocation list, and what the officer must know about those lists. */
import { certificatePolicyOf, haveSameCredentials, isCurrent, isFromFuture, isLater } from "@ostrakon/protocol";
import { loadCertificateRules, parseManifest, RevocationLists } from "@ostrakon/protocol";
import type { Manifest, StatedList, Status } from "@ostrakon/protocol";
import type { OfficeContext } from "../context.js";
import { OfficeError, problemOf, zoned, type OfficeProblem } from "../office-error.js";
import { prepareDeed } from "../stage.js";

export interface PublishedList {
  /** The name of the list's issuer. */
  readonly authority: string;
  /** In decimal, since it may have 160 bits. Null if the list has none. */
  readonly number: string | null;
  readonly issued: string;
  readonly nextUpdate: string;
  /** How many certificates it revokes, whether they are voters' or not. */
  readonly revoked: number;
  /** How many ballots it annulled when it was published. */
  readonly annulled: number;
  /** False if this very list was in force already. */
  readonly isNew: boolean;
}

/** The number of the last draft that changed the credentials, at which the board forgot its lists. */
async function findLastChange({ signer, box, manifest }: OfficeContext): Promise<number> {
  const drafts = signer.accepted("draft").map(({ body }) => body);
  if (drafts.length === 0) return 0;
  const first = (await box.entry(manifest.id, 0))?.body ?? manifest;
  const manifests = [first, ...drafts.map((draft) => draft.manifest)].map((each) => parseManifest(each));
  return drafts.findLast((_, i) => !haveSameCredentials(manifests[i], manifests[i + 1]))?.sequence ?? 0;
}

/** The lists in force, from the office's own messages. Undefined if the election takes none. */
async function loadLists(context: OfficeContext): Promise<RevocationLists | undefined> {
  const { manifest, signer } = context;
  const policy = certificatePolicyOf(manifest);
  if (!policy || manifest.format === 1) return undefined;
  const since = await findLastChange(context);
  return signer
    .accepted("revocations")
    .reduce((lists, { body }) => (body.sequence > since ? lists.with(body) : lists), new RevocationLists(policy));
}

const outOfDate = (
  manifest: Manifest,
  issuer: string,
  list: Pick<StatedList, "issued" | "nextUpdate">,
): OfficeProblem =>
  problemOf("list-out-of-date", {
    issuer,
    issued: zoned(manifest, list.issued),
    nextUpdate: zoned(manifest, list.nextUpdate),
  });

/** A list that outlasts the voting stays good until the close. */
const timeToJudgeBy = ({ now, closes }: Pick<Status, "now" | "closes">): string => (now < closes ? now : closes);

/**
 * Publishes the list in `file`, unless it is in force already. `certificateFiles` lead from its issuer to an authority
 * of the election, where the issuer is not one itself. It needs the lock `board`, and is safe to repeat.
 */
export async function publishRevocations(
  context: OfficeContext,
  file: Uint8Array,
  certificateFiles: readonly Uint8Array[] = [],
): Promise<PublishedList> {
  const { manifest, signer, box } = context;
  const status = await prepareDeed(context, "revocations");
  const lists = await loadLists(context);
  if (!lists) throw new OfficeError("lists-need-certificates");
  const { issuer, body } = await (await import("./list-files.js")).readList(lists, file, certificateFiles, status.now);
  const { number, issued, nextUpdate, serials } = body;
  if (isFromFuture(body, status.now)) throw new OfficeError("list-from-future", { issued: zoned(manifest, issued) });
  const last = lists.before(body);
  const isInForce = last?.number === number && last.issued === issued;
  const earlier = signer.accepted("revocations").findLast((each) => isInForce && each.body.list === body.list);
  if (last && !earlier && !isLater(body, last)) {
    const numbering = { numbered: last.number !== null, number: last.number ?? "" };
    throw new OfficeError("list-superseded", { issuer, ...numbering, issued: zoned(manifest, last.issued) });
  }
  if (!isCurrent(body, timeToJudgeBy(status))) {
    if (!earlier) throw new OfficeError("list-too-old", { issuer, nextUpdate: zoned(manifest, nextUpdate) });
    context.warn(outOfDate(manifest, issuer, body));
  }
  const { position } = earlier?.receipt ?? (await signer.publish("revocations", body));
  const deed = (await box.changes(manifest.id)).find((change) => change.position === position);
  const annulled = (deed?.kind === "revocations" && deed.annulled) || 0;
  return { authority: issuer, number, issued, nextUpdate, revoked: serials.length, annulled, isNew: !earlier };
}

async function explainMissing(lists: RevocationLists, authority: string, now: string): Promise<OfficeProblem> {
  const { KeystoreError, readDistributionPoints } = await import("@ostrakon/crypto-lib/keystore");
  const certificate = (await loadCertificateRules()).readCertificate(authority);
  let addresses: string[] = [];
  try {
    // An address goes to the officer's terminal, where a control character could forge a line.
    addresses = readDistributionPoints(certificate)?.filter((address) => /^[ -~]+$/.test(address)) ?? [];
  } catch (error) {
    // The list is needed even if its address is damaged.
    if (!(error instanceof KeystoreError)) throw error;
  }
  const issuer = certificate.subject.text;
  const address = addresses.length === 0 ? "none" : issuer === certificate.issuer.text ? "own" : "above";
  const hasOther = lists.listsOf(authority).some((list) => isCurrent(list, now));
  return problemOf("list-missing", { issuer, address, addresses, hasOther });
}

/**
 * What the officer must be told before the opening, and from then until the close. The board refuses to open while
 * there is a `list-missing`. The others are warnings.
 */
export async function findRevocationProblems(
  context: OfficeContext,
  status: Pick<Status, "phase" | "now" | "closes">,
): Promise<OfficeProblem[]> {
  const lists = status.phase === "setup" || status.phase === "open" ? await loadLists(context) : undefined;
  if (!lists) return [];
  const { readCertificate } = await loadCertificateRules();
  const nameOf = (certificate: string): string => readCertificate(certificate).subject.text;
  const isRevoked = (...chain: string[]): boolean => lists.revokesAny(lists.dependenciesOf(chain));
  const awaited = status.phase === "setup" ? lists.awaitedAt(status.now) : [];
  const problems = await Promise.all(awaited.map((authority) => explainMissing(lists, authority, status.now)));
  if (!lists.inForce.some(({ scope }) => scope.hasVoters) && awaited.length === 0) problems.push(problemOf("no-list"));
  for (const authority of lists.policy.authorities)
    if (isRevoked(authority)) problems.push(problemOf("authority-revoked", { issuer: nameOf(authority) }));
  const told = awaited.flatMap((authority) => lists.listsOf(authority));
  for (const list of lists.inForce) {
    if (isCurrent(list, timeToJudgeBy(status)) || told.includes(list) || isRevoked(...list.chain)) continue;
    problems.push(outOfDate(context.manifest, nameOf(list.chain[0]), list));
  }
  return problems;
}

/** Refuses while the board would not open for want of a list, and warns of the other problems. */
export async function demandListsForOpening(
  context: OfficeContext,
  status: Pick<Status, "phase" | "now" | "closes">,
): Promise<void> {
  const problems = await findRevocationProblems(context, status);
  const missing = problems.find((problem) => problem.code === "list-missing");
  for (const problem of problems) if (problem !== missing) context.warn(problem);
  if (missing) throw new OfficeError(missing.code, missing.params);
}
