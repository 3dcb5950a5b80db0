/** Changing an election while it is a draft. It needs the lock `board`, and is safe to repeat. */
import type { Random } from "@ostrakon/prng";
import { traitsOf, withConsent, type Manifest2 } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { changeStoredElection, readStoredElection, type OfficeContext } from "./context.js";
import { demandUsableDraft, type Server } from "./creation.js";
import { isSameTeam } from "./drafts.js";
import { readEarlierOffice } from "./earlier-office.js";
import { inGroupOfTeam } from "./election-file/default-group.js";
import { manifestOf, type Draft } from "./election-file/draft.js";
import { findWarnings } from "./election-file/warnings.js";
import { OfficeError, problemOf, type OfficeProblem } from "./office-error.js";
import { findMisfits } from "./refitting.js";
import { fetchServiceKeys } from "./return-codes/code-service.js";
import { parseServerUrl } from "./server-url.js";
import { demandConsent, demandFormat2, prepareDeed, type ConfirmOptions } from "./stage.js";
import { demandTeamServes, takeOverTeam, TAKING_OVER } from "./taking-over.js";
import { findTeamMisfit, newTeam, type OwnTeam } from "./team.js";

/** `confirm` is asked before appointed guardians are given up. */
export interface UpdateOptions extends ConfirmOptions {
  /** The source of a new team's key. */
  readonly random: Random;
  /** The folder of an election whose team this one is to have. */
  readonly like?: string;
  /** The file names no group, so the election keeps its team's. Only a new team gets the draft's own. */
  readonly isGroupDefault?: boolean;
  /** Begin anew with other guardians, even though the team still fits. */
  readonly newTeam?: boolean;
  /** Needed if the election turns to return codes. */
  readonly codeService?: Server;
}

export interface Updated {
  /** False if the board had this very draft already. */
  readonly changed: boolean;
  readonly team: "kept" | "new" | "taken-over";
}

/** The code service that the draft is to name, if it has return codes. */
async function chooseService(
  context: OfficeContext,
  draft: Draft,
  given: Server | undefined,
): Promise<Partial<Server> | undefined> {
  const { manifest } = context;
  const url = given ? parseServerUrl("code-service", given.url, manifest.trial) : manifest.codeService?.url;
  if (traitsOf(draft).hasReturnCodes ? !url : given) throw new OfficeError("code-service-mismatch");
  if (!traitsOf(draft).hasReturnCodes) return undefined;
  return { url, token: given?.token ?? (await readStoredElection(context)).codeServiceToken };
}

async function buildManifest(
  { transport }: OfficeContext,
  draft: Draft,
  before: Manifest2,
  { url, token }: Partial<Server> = {},
  own?: OwnTeam,
): Promise<Manifest2> {
  const { id, keys, trial, format } = before;
  const service = url === undefined ? undefined : { url, client: transport.codeService(url, token) };
  const codeService = service && (await fetchServiceKeys(service, id, draft, format));
  const team = own ? { office: own.key.public, keys: own.keys, expires: own.expires, consent: "" } : before.team;
  const manifest = manifestOf(draft, { id, keys, trial, codeService, team });
  return own ? withConsent(manifest, own.key) : manifest;
}

/** A list is stored as it was understood, without what the file of that time had no use for. */
const readsListsAlike = (a: Manifest2, b: Manifest2): boolean => {
  const rulesOf = ({ maxWeight, voterGroups, languages }: Manifest2): string =>
    canonicalJson([maxWeight > 1, voterGroups.map(({ id }) => id), languages]);
  return rulesOf(a) === rulesOf(b);
};

async function warnOfList(context: OfficeContext, before: Manifest2, after: Manifest2): Promise<void> {
  const misfits = await findMisfits(context);
  if (misfits) context.warn(misfits);
  else if (!readsListsAlike(before, after) && (await context.store.readLastPosition()) > 0)
    context.warn(problemOf("list-read-for-old-file"));
}

export async function updateElection(context: OfficeContext, written: Draft, options: UpdateOptions): Promise<Updated> {
  const { guardiansFixed = false } = await prepareDeed(context, "update");
  const { signer, store, now, warn } = context;
  const before = demandFormat2(context, "update");
  if (signer.has("roll")) throw new OfficeError("opening-begun", { isOpen: signer.fingerprint !== undefined });
  demandUsableDraft(context, written);
  const service = await chooseService(context, written, options.codeService);
  const earlier = options.like === undefined ? undefined : await readEarlierOffice(context, options.like);
  const fitted = options.isGroupDefault ? inGroupOfTeam(earlier?.manifest ?? before, written) : written;
  if (earlier) demandTeamServes(earlier, fitted, before.trial);
  const misfit = earlier ? undefined : findTeamMisfit(before, fitted);
  // Nobody expects a line of exp-servers to cost the guardians their key, and a script is not asked.
  if (misfit?.code === "team-on-curve" && signer.appointment && !options.newTeam) throw new OfficeError(misfit);
  // A team without guardians is as good as new, which makes this safe to repeat.
  const needsTeam = misfit !== undefined || (options.newTeam === true && signer.appointment !== undefined);
  const draft = needsTeam && !earlier ? written : fitted;
  const own = earlier?.team ?? (needsTeam ? newTeam(options.random, draft, now()) : undefined);
  const manifest = await buildManifest(context, draft, before, service, own);

  const changesTeam = !isSameTeam(manifest, before);
  const former = [signer.firstManifest, ...signer.accepted("draft").map(({ body }) => body.manifest as Manifest2)];
  if (changesTeam && former.some((each) => isSameTeam(each, manifest))) throw new OfficeError("team-left-before");
  for (const warning of await findWarnings(draft, now())) warn(warning);
  const reasons: OfficeProblem[] = misfit ? [misfit] : [];
  const names = signer.appointment?.body.names;
  if (changesTeam && names)
    await demandConsent(options, ...reasons, problemOf("will-leave-team", { names, hasDealt: guardiansFixed }));
  else reasons.forEach(warn);

  // The team's key is stored first, since the box may take the draft and fail to answer.
  await changeStoredElection(context, (stored) => ({
    ...stored,
    codeServiceToken: service?.token ?? stored.codeServiceToken,
    laterTeams: own && changesTeam ? [...(stored.laterTeams ?? []), own] : stored.laterTeams,
  }));
  await store.writeSetting(TAKING_OVER, earlier?.folder ?? null);
  const changed = canonicalJson(manifest) !== canonicalJson(before) || signer.closes !== before.closes;
  if (changed) await signer.publish("draft", { manifest });
  if (earlier) await takeOverTeam(context, earlier);
  if (earlier) await store.writeSetting(TAKING_OVER, null);
  await warnOfList(context, before, manifest);
  return { changed, team: earlier ? "taken-over" : changesTeam ? "new" : "kept" };
}
