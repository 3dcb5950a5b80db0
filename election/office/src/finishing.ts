/** Erasing all that links a member to the roll, once the election no longer needs its office. */
import { boardSourceOf } from "@ostrakon/observer";
import { Board, Chain, Refusal, statusOf, type Status } from "@ostrakon/protocol";
import { readCheckedEntries } from "@ostrakon/transport";
import { hasFinalCopy, readLastCopiedEntry, updateCopy } from "./board-copy.js";
import { loadContext, readStoredElection } from "./context.js";
import type { Environment, OfficeContext, StoredElection } from "./context.js";
import { endService } from "./erasing.js";
import { isStillWithheld, readMembers } from "./members.js";
import { OfficeError, problemOf, withCode } from "./office-error.js";
import { fetchOverview, type Overview } from "./overview.js";
import { PackedList, type Listing } from "./packed-list.js";
import { reconcile } from "./reconcile.js";
import { demandConsent, type ConfirmOptions } from "./stage.js";
import { withStore } from "./storage/folder.js";
import { lockFolder } from "./storage/lock.js";
import { ELECTION_SETTING, type StoredVoter } from "./storage/schema.js";
import type { OfficeStore } from "./storage/store.js";

export interface FinishOptions extends ConfirmOptions {
  /** Finish an election that is neither counted nor cancelled, and never can be. */
  readonly abandon?: boolean;
}

export interface Finished {
  /** When the secrets were erased. */
  readonly finished: string;
  readonly phase: Status["phase"];
  /** How many voters the list that stays has. */
  readonly listed: number;
  /** How many were taken off that list, because being shut out marks their place on the roll. */
  readonly leftOut: number;
  /** The end of the team's term. Undefined if the folder has no team's key any more, or never had one. */
  readonly teamKeptUntil?: string;
}

/** What takes the place of the `StoredElection`. */
interface FinishedElection extends Pick<StoredElection, "manifest" | "boxUrl" | "team"> {
  readonly finished: Pick<Finished, "leftOut"> & { readonly time: string; readonly overview: Overview };
}

async function readFinished(folder: string, store: OfficeStore): Promise<FinishedElection | undefined> {
  const stored: StoredElection | FinishedElection = await readStoredElection({ store, folder });
  return "finished" in stored ? (stored as FinishedElection) : undefined;
}

/** Undefined unless the folder is finished. */
export const readFinishedOverview = (environment: Environment): Promise<Overview | undefined> =>
  withStore(
    environment,
    undefined,
    async (store) => (await readFinished(environment.folder, store))?.finished.overview,
  );

/** Resolves to whether the office and the box agree. Only a box that is gone, or `abandon`, lets it go on otherwise. */
async function tryToCatchUp(context: OfficeContext, abandon: boolean): Promise<boolean> {
  try {
    await reconcile(context);
    await updateCopy(context);
    return true;
  } catch (thrown) {
    const error = withCode(thrown);
    if (!(error instanceof OfficeError) || ["interrupted", "storage-failed"].includes(error.problem.code)) throw error;
    if (["server-unavailable", "election-lost"].includes(error.problem.code) && (await hasFinalCopy(context)))
      return false;
    if (!abandon) throw error;
    context.warn(problemOf("box-not-heard"));
    context.warn(error.problem);
    return false;
  }
}

/** The box's own status is unsigned, and the copy is all that the office will have left. */
async function replayCopy(context: OfficeContext): Promise<Status> {
  const { manifest, record, folder, now } = context;
  const total = 1 + ((await readLastCopiedEntry(context))?.position ?? 0);
  const [engine, source, report] = [await context.getEngine(), boardSourceOf(record), context.progress("check-board")];
  let board: Board | undefined;
  try {
    for await (const { entry, receipt } of readCheckedEntries(new Chain(manifest), source(0))) {
      (board ??= new Board(engine, source, entry)).replay(entry, receipt);
      report(board.length, total);
    }
  } catch (error) {
    throw error instanceof Refusal ? new OfficeError("copy-damaged", { detail: error.message, record }) : error;
  }
  if (!board) throw new OfficeError("no-copy-of-board", { folder });
  return statusOf(board, board.timeAt(now().toISOString()));
}

/** The overview of an election that goes no further. Taken as running, it would need the box. */
async function describeEnd(context: OfficeContext, status: Status, finished: string): Promise<Overview> {
  const { phase } = status;
  const overview = await fetchOverview(context, { ...status, phase: "cancelled" });
  return { ...overview, phase, state: phase === "open" ? "ended" : phase, next: [], finished };
}

/** Late additions and replacements are public, so the list's order and its counts of codes would point into the roll. */
async function readBareList(context: OfficeContext): Promise<{ voters: Listing<StoredVoter>; leftOut: number }> {
  const voters = new PackedList<StoredVoter>();
  let leftOut = 0;
  for await (const page of readMembers(context, "by-key")) {
    const staying = page.filter((member) => member.replaced === 0 || !isStillWithheld(context, member));
    leftOut += page.length - staying.length;
    for (const member of staying) {
      const { id, name, email, weight, group, language } = member.listed;
      // Other columns go too, since a list that was made from a mail-merge file has the codes among them.
      const listed = { line: 0, id, name, email, weight, group, language, extra: {} };
      const withhold = isStillWithheld(context, member);
      voters.push({
        key: member.key,
        position: voters.length + 1,
        listed,
        firstCredential: "",
        requested: 0,
        withhold,
      });
    }
  }
  return { voters, leftOut };
}

async function erase(context: OfficeContext, options: FinishOptions): Promise<FinishedElection> {
  const { signer, store, now } = context;
  const isHeard = await tryToCatchUp(context, options.abandon === true);
  const status = await replayCopy(context);
  const isOver = status.phase === "counted" || status.phase === "cancelled";
  if (status.phase === "open" && (isHeard || status.now < status.closes)) throw new OfficeError("voting-not-ended");
  // Only this folder can sign the merge, so erasing it would throw away a count that one command completes.
  if (status.spellings && (isHeard || !options.abandon)) throw new OfficeError("merge-awaited");
  if (!isOver && !options.abandon) throw new OfficeError("not-over");
  await demandConsent(options, problemOf("will-finish", { isOver, hasTeam: context.manifest.format !== 1 }));
  // The token is about to go, and only these two leave the service running if it could not be reached at the time.
  const end = signer.accepted("cancel").at(0) ?? (signer.has("waiver") ? signer.accepted("stop")[0] : undefined);
  if (end && isHeard) await endService(context, end.receipt);

  const { manifest: first, boxUrl, team, laterTeams = [] } = await readStoredElection(context);
  const { manifest } = context;
  const { voters, leftOut } = await readBareList(context);
  const time = now().toISOString();
  const election = {
    manifest: first,
    boxUrl,
    team: [team, ...laterTeams].find((each) => manifest.format !== 1 && each?.key.public === manifest.team.office),
    finished: { time, leftOut, overview: await describeEnd(context, status, time) },
  };
  // Another election takes its team from the messages before the roll, which is where the voters' credentials begin.
  const messages = signer.has("roll")
    ? signer.messages.findIndex(({ message }) => message.kind === "roll")
    : signer.acceptedCount;
  await store.keepOnly({ name: ELECTION_SETTING, value: election }, messages, voters);
  return election;
}

/** On a finished folder, it drops the team's key if the term has since ended, and completes an interrupted erasure. */
export const finishElection = (environment: Environment, options: FinishOptions): Promise<Finished> =>
  withStore(environment, "board", async (store) => {
    const { folder, now } = environment;
    // A run of mail would go on writing its log.
    const unlock = await lockFolder(folder, "codes");
    try {
      const { team, ...election } =
        (await readFinished(folder, store)) ?? (await erase(await loadContext(environment, store), options));
      const teamKeptUntil = team && team.expires > now().toISOString() ? team.expires : undefined;
      if (team && !teamKeptUntil) await store.writeSetting(ELECTION_SETTING, election);
      if (!(await store.scrub())) throw new OfficeError("erasure-incomplete");
      const { time, leftOut, overview } = election.finished;
      return {
        finished: time,
        phase: overview.phase,
        listed: await store.count("voters"),
        leftOut,
        teamKeptUntil,
      };
    } finally {
      unlock();
    }
  });
