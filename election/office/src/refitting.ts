/** Holding the voters who are in the list already against an election file that has changed. */
import type { Manifest } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import type { OfficeContext } from "./context.js";
import { issuerOf } from "./credentials/issuers.js";
import { describeInputProblem } from "./file-problem-words.js";
import { collectMembers, readMembers } from "./members.js";
import { OfficeError, problemOf, type OfficeProblem } from "./office-error.js";
import { PackedList, type Listing } from "./packed-list.js";
import { makeVoterFitter } from "./voter-list/fit.js";
import type { ListedVoter } from "./voter-list/list.js";

/** The setting that holds the number of a draft which the whole list has fitted. Later voters are fitted as they come. */
const FITTED_DRAFT = "fitted draft";

/** The voters as the manifest would have them, or what keeps some of them out. */
export function fitVoters(
  voters: Iterable<ListedVoter>,
  manifest: Manifest,
): { voters: Listing<ListedVoter>; misfits?: OfficeProblem } {
  const fit = makeVoterFitter(manifest);
  const fitting = new PackedList<ListedVoter>();
  let first: { id: string; detail: string } | undefined;
  let count = 0;
  for (const voter of voters) {
    // Voters who were added one by one have no line of their own.
    const fitted = fit({ ...voter, line: fitting.length + count });
    if ("voter" in fitted) fitting.push({ ...fitted.voter, line: voter.line });
    else if (count++ === 0) first = { id: voter.id, detail: describeInputProblem(fitted.problem) };
  }
  return first ? { voters: [], misfits: problemOf("voters-do-not-fit", { count, ...first }) } : { voters: fitting };
}

/** The number of the latest draft, until the roll has begun. Only a draft can keep the list from becoming the roll. */
const findOpenDraft = ({ signer }: OfficeContext): number | undefined =>
  signer.has("roll") ? undefined : signer.accepted("draft").at(-1)?.body.sequence;

/** What keeps the list from becoming the roll, if anything. */
export async function findMisfits(context: OfficeContext): Promise<OfficeProblem | undefined> {
  const draft = findOpenDraft(context);
  if (!draft) return undefined;
  const { misfits } = fitVoters(await collectMembers(context, ({ listed }) => listed), context.manifest);
  await context.store.writeSetting(FITTED_DRAFT, misfits ? null : draft);
  return misfits;
}

/** As `findMisfits`, but it does not read the list again once that has fitted. */
export const isListFitting = async (context: OfficeContext): Promise<boolean> =>
  (await context.store.readSetting(FITTED_DRAFT)) === findOpenDraft(context) || !(await findMisfits(context));

/** Gives each voter the group, the language and the credential that the latest draft calls for. All must fit. */
export async function refitVoters(context: OfficeContext): Promise<void> {
  const { signer, manifest } = context;
  if (!findOpenDraft(context)) return;
  const drafts = [signer.firstManifest, ...signer.accepted("draft").map(({ body }) => body.manifest as Manifest)];
  const keepsCredentials = new Set(drafts.map(({ credentials }) => canonicalJson(credentials))).size === 1;
  const issuer = issuerOf(context);
  const [total, report] = [await context.store.count("voters"), context.progress(issuer.task)];
  const fit = makeVoterFitter(manifest);
  let done = 0;
  await context.store.atomically(async (store) => {
    for await (const page of readMembers({ store })) {
      const written = page.flatMap((member) => {
        const fitted = fit(member.listed);
        if ("problem" in fitted) throw new OfficeError(fitted.problem);
        const { listed: old, firstCredential: before } = member;
        const holder = { ...member, listed: fitted.voter };
        const firstCredential = keepsCredentials ? before : issuer.credentialOf(context, { ...holder, serial: 0 });
        const isSame = old.group === holder.listed.group && old.language === holder.listed.language;
        return isSame && firstCredential === before ? [] : { ...holder, firstCredential };
      });
      await store.changeVoters({ written });
      report((done += page.length), total);
    }
  });
}
