import { setTimeout as pause } from "node:timers/promises";
import { counted } from "@ostrakon/intl";
import { updateMirror, type MirrorRound } from "@ostrakon/observer";
import { Refusal } from "@ostrakon/protocol";
import { UnavailableError } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import { EXIT } from "../errors.js";
import { printable } from "../terminal/printable.js";
import { showProgress } from "../terminal/progress.js";
import { asArgument } from "../terminal/shell-argument.js";
import { stopRequested } from "../terminal/stop-request.js";
import { parseLink } from "../typed-link.js";

export interface MirrorFlags {
  /** In milliseconds. */
  readonly every?: number;
  readonly once?: boolean;
}

/** While ballots are missing, they are looked for again this often. */
const RECOUNT_MS = 60_000;

interface RoundReport {
  readonly text: string;
  readonly exitCode: number;
  /** The copy can gain nothing more. */
  readonly isFinal?: boolean;
}

function reportOn({ kept, entries, boxEntries, isOver, missingVoters = 0 }: MirrorRound, folder: string): RoundReport {
  const has = `The copy has ${counted(entries, "entry", "entries")}`;
  const restore = (backup: boolean): string =>
    `ostrakon box restore${backup ? " BACKUP" : ""} --record ${asArgument(folder)}`;
  const loss = (text: string): RoundReport => ({
    text: `LOSS: ${text}`,
    exitCode: EXIT.failed,
    isFinal: isOver && boxEntries === entries && kept !== "contradicted",
  });
  if (kept === "box-behind")
    return loss(
      `${has}, and the box only ${boxEntries}. Its operator puts the rest back with: ${restore(boxEntries === 0)}`,
    );
  if (kept === "contradicted") {
    return loss(
      `The box has gone on without the close or the result that the copy has. Its operator starts from a new folder or database with: ${restore(true)}`,
    );
  }
  if (missingVoters > 0) {
    return loss(
      `The box has gone on without the ballots of ${counted(missingVoters, "voter")}. They are kept here, and its operator puts them back with: ${restore(false)}`,
    );
  }
  const text = isOver
    ? `${has}, up to the end of the election. Next: ostrakon verify ${asArgument(folder)}`
    : `${has}${kept === "set-aside" ? ". The box has replaced entries that were no ballots, and the old copy is kept too" : ""}.`;
  return { text, exitCode: EXIT.fine, isFinal: isOver };
}

export async function mirror(url: string, folder: string, { every = 2000, once = false }: MirrorFlags): Promise<void> {
  const link = parseLink(url);
  const box = new BoxClient(link.boxUrl, fetch);
  // The copy is sound at every moment, so a download need not be waited for.
  void stopRequested().then(() => process.exit());

  let missingVoters: number | undefined;
  let recountAt = 0;

  async function runRound(): Promise<RoundReport> {
    const progress = showProgress("Downloading");
    try {
      const recount = performance.now() >= recountAt;
      const round = await updateMirror(box, link, folder, { recount, onProgress: progress.update });
      missingVoters = round.missingVoters ?? missingVoters;
      if (round.missingVoters !== undefined) recountAt = missingVoters ? performance.now() + RECOUNT_MS : Infinity;
      return reportOn({ ...round, missingVoters }, folder);
    } catch (error) {
      // The copy may have been set aside just before the failure.
      recountAt = 0;
      if (error instanceof Refusal) return { text: `NOT VALID: ${error.message}`, exitCode: EXIT.failed };
      if (error instanceof UnavailableError) return { text: error.message, exitCode: EXIT.unusable };
      throw error;
    } finally {
      progress.end();
    }
  }

  let lastText = "";
  for (;;) {
    const { text, exitCode, isFinal } = await runRound();
    if (text !== lastText) console.log(`${new Date().toISOString()} ${printable(text)}`);
    lastText = text;
    process.exitCode = exitCode;
    if (once || isFinal) return;
    await pause(every);
  }
}
