/** Checks a whole record. This runs in a worker, or in the page where there is none. */
import type { Engine } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import type { Problem } from "@ostrakon/locales/public";
import { parseManifest, statusOf, type BoardSource } from "@ostrakon/protocol";
import { bltFilesOf, type ExportedFile } from "@ostrakon/protocol/export";
import { auditRecord, ballotIndexOf, differencesBetween } from "@ostrakon/protocol/verification";
import type { BallotIndex, InvalidRecord, Report } from "@ostrakon/protocol/verification";
import { UnavailableError } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import { isFinal } from "../timeline.js";
import { boardInFile, findWrongFile, isOfDraft, type WrongFile } from "./saved-file.js";

const REPORT_EVERY_MS = 100;

export interface Request {
  readonly boxUrl: string;
  readonly electionId: string;
  /** A record to check in place of the box's. */
  readonly file?: File;
  readonly fingerprint?: string;
  readonly shown: Report;
  /** The box's clock when it gave `shown`. Who owes the roll call depends on it. */
  readonly now: string;
  /** The box's last answer was lost, so the board may have grown past `shown`. */
  readonly mayLag: boolean;
}

export interface Progress {
  readonly entries: number;
  /** From 0 to 1. */
  readonly share: number;
  /** While one entry takes long: what is being done, and how far that is. */
  readonly shuffle?: { readonly position: number; readonly stage: number; readonly percent: number };
}

type CheckProblem = Problem<"check-not-loaded" | "check-crashed" | "page-behind-file" | "record-unavailable">;

export type Outcome =
  /** Nothing is known of the record. */
  | { readonly name: "failed"; readonly problem: CheckProblem }
  | { readonly name: "wrong-file"; readonly reason: WrongFile }
  | { readonly name: "invalid"; readonly verdict: InvalidRecord }
  /** Every entry is in order. It is `complete` if the result or the cancellation is among them. */
  | {
      readonly name: "checked";
      readonly complete: boolean;
      readonly differences: readonly (keyof Report)[];
      readonly index: BallotIndex;
      /** The shuffled rankings of a complete record, as BLT. */
      readonly rankings: readonly ExportedFile[];
    };

/** The box's board up to the length that the page shows, so that the two can be compared while votes keep coming. */
function boardAtBox({ boxUrl, electionId, shown }: Request): BoardSource {
  const { entries } = shown;
  const source = new BoxClient(boxUrl, fetch).board(electionId);
  return async function* (from) {
    let position = from;
    for await (const line of source(from)) {
      // After a result or a cancellation the rest is read too, so that the verifier can refuse anything that follows it.
      if (position++ >= entries && !isFinal(shown)) return;
      yield line;
    }
    if (position >= entries) return;
    throw new UnavailableError(`The box announced ${entries} entries, and the download ended after ${position}.`);
  };
}

export class Job {
  #engine: Engine | undefined;
  #stopped = false;

  /** `ports` are those of the kernel workers. */
  async run(request: Request, ports: MessagePort[], onProgress: (progress: Progress) => void): Promise<Outcome> {
    const { file, electionId, shown, mayLag } = request;
    let [bytes, entries, reported] = [0, 0, -Infinity];
    const source = file ? boardInFile(file, (read) => (bytes = Math.max(bytes, read))) : boardAtBox(request);
    const report = (shuffle?: Progress["shuffle"]): void => {
      if (performance.now() - reported < REPORT_EVERY_MS) return;
      reported = performance.now();
      onProgress({ entries, share: file ? bytes / file.size : entries / shown.entries, shuffle });
    };
    const onEntry = (count: number): void => {
      if (this.#stopped) throw new Error("The check was cancelled.");
      entries = count;
      report();
    };
    const onShuffle = (shuffle: { position: number; stage: number }, done: number, total: number): void => {
      report({ ...shuffle, percent: Math.floor((100 * done) / total) });
    };
    const engine = (this.#engine = await createEngine({ ports }));
    try {
      const wrong = file && (await findWrongFile(file, electionId));
      if (wrong) return { name: "wrong-file", reason: wrong };
      // A record that was saved before the latest draft has another fingerprint, and is no forgery.
      const fingerprint = file && (await isOfDraft(file)) ? undefined : request.fingerprint;
      const { verdict, board } = await auditRecord(engine, source, { fingerprint, onEntry, onShuffle });
      if (file && !verdict.valid && verdict.reason === "cut-off") return { name: "wrong-file", reason: "cut-off" };
      if (!board) return { name: "invalid", verdict };
      // Anybody can make up a board with this id. Only a board that this box has signed is evidence against the box.
      if (file && board.state.setup.manifest.keys.box !== parseManifest(shown.manifest).keys.box)
        return { name: "wrong-file", reason: "other-election" };
      const verified = { ...statusOf(board, request.now), changes: board.state.changes };
      // A file from earlier in the election may differ, but no election has two closed boards.
      const { closedBoard = shown.closedBoard } = board.state;
      const closedAlike = !shown.closedBoard || closedBoard === shown.closedBoard;
      if (mayLag && board.length > shown.entries && closedAlike)
        return { name: "failed", problem: { code: "page-behind-file", params: {} } };
      const isEarlier = !verdict.valid && board.length < shown.entries && closedBoard === shown.closedBoard;
      const differences = isEarlier ? [] : differencesBetween(shown, verified);
      const rankings = verdict.valid ? bltFilesOf(verdict.manifest, verdict, verdict.ballots ?? []) : [];
      return { name: "checked", complete: verdict.valid, differences, index: ballotIndexOf(board), rankings };
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      return { name: "failed", problem: { code: "record-unavailable", params: { detail: error.message } } };
    } finally {
      await engine.close();
    }
  }

  /** Stops a job that runs in the page itself, where there is no worker to end. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#engine?.close();
  }
}
