/** Going on after the office's machine, or the box's, was lost. */
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { ELECTION_SETTING, loadContext, type OfficeContext, type StoredElection } from "./context.js";
import { readMembers } from "./members.js";
import { OfficeError, problemOf } from "./office-error.js";
import { reconcile } from "./reconcile.js";
import { parseServerUrl } from "./server-url.js";

/** Catches up with the board, and warns of what the board has and a folder from a backup lacks. */
export async function catchUp(context: OfficeContext): Promise<void> {
  const { voters } = await reconcile(context);
  const members = await readMembers(context);
  const certificates = context.certificates !== undefined;
  const replaced = members.filter(({ requested, replaced }) => replaced > requested).length;
  const unknown = voters - members.filter(({ number }) => number).length;
  if (replaced > 0) context.warn(problemOf("replaced-since-backup", { count: replaced, certificates }));
  if (unknown > 0) context.warn(problemOf("added-since-backup", { count: unknown, certificates }));
}

/** Stores another address for the box, and resolves to a context that uses it. */
export async function changeBoxUrl(context: OfficeContext, typed: string): Promise<OfficeContext> {
  const { store, manifest, record, transport } = context;
  const url = parseServerUrl("box", typed, manifest.trial);
  const status = await transport.box(url).status(manifest.id);
  if (!status || canonicalJson(status.manifest) !== canonicalJson(manifest))
    throw new OfficeError("election-not-there", { url, record });
  const stored = await store.readSetting<StoredElection>(ELECTION_SETTING);
  await store.writeSetting(ELECTION_SETTING, { ...stored, boxUrl: url });
  return loadContext(context, store);
}
