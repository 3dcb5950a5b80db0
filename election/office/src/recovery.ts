/** Going on after the office's machine, or the box's, was lost. */
import { isSameElection, parseManifest } from "@ostrakon/protocol";
import { changeStoredElection, loadContext, readStoredElection, type OfficeContext } from "./context.js";
import { eraseSheetSeed } from "./erasing.js";
import { readMembers } from "./members.js";
import { OfficeError, problemOf } from "./office-error.js";
import { reconcile } from "./reconcile.js";
import { parseServerUrl } from "./server-url.js";

/** An update can bring a team's key and a code service's token, which do not follow from the seed. */
async function warnOfLaterSecrets(context: OfficeContext): Promise<void> {
  const { manifest, warn } = context;
  if (manifest.format === 1) return;
  const { team, laterTeams = [], codeServiceToken } = await readStoredElection(context);
  if (![team, ...laterTeams].some((own) => own?.key.public === manifest.team.office))
    warn(problemOf("team-since-backup"));
  if (manifest.codeService && !codeServiceToken) warn(problemOf("code-service-since-backup"));
}

/** Catches up with the board, and warns of what the board has and a folder from a backup lacks. */
export async function catchUp(context: OfficeContext): Promise<void> {
  const { voters } = await reconcile(context);
  // A backup from before the end of the voting has the seed again.
  if (context.signer.has("stop") || context.signer.has("cancel")) await eraseSheetSeed(context);
  await warnOfLaterSecrets(context);
  const certificates = context.certificates !== undefined;
  let [replaced, unknown] = [0, voters];
  for await (const page of readMembers(context)) {
    replaced += page.filter((member) => member.replaced > member.requested).length;
    unknown -= page.filter(({ number }) => number).length;
  }
  if (replaced > 0) context.warn(problemOf("replaced-since-backup", { count: replaced, certificates }));
  if (unknown > 0) context.warn(problemOf("added-since-backup", { count: unknown, certificates }));
}

/** Stores another address for the box, and resolves to a context that uses it. */
export async function changeBoxUrl(context: OfficeContext, typed: string): Promise<OfficeContext> {
  const { store, manifest, record, transport } = context;
  const url = parseServerUrl("box", typed, manifest.trial);
  const status = await transport.box(url).status(manifest.id);
  if (!status || !isSameElection(parseManifest(status.manifest), manifest))
    throw new OfficeError("election-not-there", { url, record });
  await changeStoredElection(context, (stored) => ({ ...stored, boxUrl: url }));
  return loadContext(context, store);
}
