/** Holding the voters who are in the list already against an election file that has changed. */
import type { Manifest } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import type { OfficeContext } from "./context.js";
import { describeInputProblem } from "./file-problem-words.js";
import type { FileProblem } from "./file-problem.js";
import { prepareNewcomers } from "./members.js";
import { problemOf, type OfficeProblem } from "./office-error.js";
import { fitToElection } from "./voter-list/fit.js";
import type { ListedVoter } from "./voter-list/list.js";

/** The voters as the manifest would have them, or what keeps some of them out. */
export function fitVoters(
  voters: readonly ListedVoter[],
  manifest: Manifest,
): { voters: ListedVoter[]; misfits?: OfficeProblem } {
  // Voters who were added one by one have no line of their own.
  const numbered = voters.map((voter, line) => ({ ...voter, line }));
  const fitted = fitToElection({ voters: numbered, problems: [] as FileProblem[], notes: [] }, manifest);
  const first = fitted.problems.at(0);
  if (!first) return { voters: fitted.voters.map((voter, i) => ({ ...voter, line: voters[i].line })) };
  const params = { count: fitted.problems.length, id: voters[first.line].id, detail: describeInputProblem(first) };
  return { voters: [], misfits: problemOf("voters-do-not-fit", params) };
}

/** What keeps the list from becoming the roll, if anything. Only a draft can cause that. */
export async function findMisfits({ signer, store, manifest }: OfficeContext): Promise<OfficeProblem | undefined> {
  if (!signer.has("draft") || signer.has("roll")) return undefined;
  const listed = (await store.readVoters()).map((voter) => voter.listed);
  return fitVoters(listed, manifest).misfits;
}

/** Gives each voter the group, the language and the credential that the latest draft calls for. All must fit. */
export async function refitVoters(context: OfficeContext): Promise<void> {
  const { signer, store, manifest } = context;
  if (!signer.has("draft") || signer.has("roll")) return;
  const stored = await store.readVoters();
  const { voters } = fitVoters(
    stored.map(({ listed }) => listed),
    manifest,
  );
  const drafts = [signer.firstManifest, ...signer.accepted("draft").map(({ body }) => body.manifest as Manifest)];
  const keepsCredentials = new Set(drafts.map(({ credentials }) => canonicalJson(credentials))).size === 1;
  const listed = voters.map((voter, i) => ({ ...voter, withheld: stored[i].withhold }));
  const renewed = keepsCredentials ? stored : await prepareNewcomers(context, listed, []);
  const written = voters.map((voter, i) => ({
    ...stored[i],
    listed: voter,
    firstCredential: renewed[i].firstCredential,
  }));
  await store.changeVoters({ written });
}
