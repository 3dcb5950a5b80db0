import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { asGuardianError, cardOf, createIdentity, FailedCheckError, fetchInvitation } from "@ostrakon/guardian";
import { GuardianError, lockKey, lostKeyAdvice, MAX_KEY_FILE_BYTES, openGuardian } from "@ostrakon/guardian";
import { firstNotesOf, readKeyFile, retryWhileSilent, unlockKey } from "@ostrakon/guardian";
import type { BoardReview, GuardianReport, Identity, Notice } from "@ostrakon/guardian";
import { en } from "@ostrakon/locales/guardian";
import { inUtf8 } from "@ostrakon/office";
import { createRandom } from "@ostrakon/prng";
import type { BoxPort } from "@ostrakon/transport";
import { httpTransport } from "@ostrakon/transport/http";
import { withCheckers } from "../context.js";
import { EXIT, UsageError } from "../errors.js";
import { readInput } from "../files/input-file.js";
import { demandVacant, PRIVATE, writeNew } from "../files/output-file.js";
import { DEFAULT_KEY_FILE } from "../guardian/default-key-file.js";
import { cardLines, factLines, introductionText, noticeText, paragraphs, reportText } from "../guardian/display.js";
import { reviewText, warningLines } from "../guardian/display.js";
import { chooseElections } from "../guardian/elections.js";
import { withBoardCopy } from "../guardian/record-folder.js";
import { withNotesFile } from "../guardian/notes-file.js";
import { ask, askNewPassword, givenPassword, hasTerminal, readPassword } from "../terminal/prompts.js";
import { TaskBar } from "../terminal/progress.js";
import { asArgument } from "../terminal/shell-argument.js";
import { parseBoardHash } from "../typed-hashes.js";

interface KeyFlags {
  readonly key: string;
  readonly passwordFile?: string;
}

export interface JoinFlags extends KeyFlags {
  readonly name: string;
}

export interface AttendFlags extends KeyFlags {
  readonly wait?: boolean;
  readonly board?: string;
  readonly election?: string;
  readonly box?: string;
}

export interface PasswordFlags extends KeyFlags {
  readonly newPasswordFile?: string;
}

const attendCommand = (key: string, box?: string): string =>
  `ostrakon guardian attend${key === DEFAULT_KEY_FILE ? "" : ` --key ${asArgument(key)}`}${box === undefined ? "" : ` --box ${asArgument(box)}`}`;

function reportFailure(thrown: unknown): void {
  const error = asGuardianError(thrown);
  if (!(error instanceof FailedCheckError)) throw new UsageError(noticeText(error.problem), error.problem);
  console.error(`Stopped. ${noticeText(error.problem)}\n${en["tell-everybody"]}`);
  process.exitCode = EXIT.failed;
}

async function openKey({ key, passwordFile }: KeyFlags): Promise<Identity> {
  if (!existsSync(key)) {
    throw new UsageError(
      `There is no key file ${key}. Name yours with --key, or make one with: ostrakon guardian join\n${noticeText(...lostKeyAdvice())}`,
    );
  }
  const saved = await readInput(key, "a key file", MAX_KEY_FILE_BYTES);
  const file = readKeyFile(await buffer(inUtf8(Readable.from([saved]))));
  const password = (await givenPassword(passwordFile)) ?? (await ask(`Password for ${key}: `, { hidden: true }));
  return unlockKey(file, password).catch((error: unknown) => {
    throw error instanceof GuardianError
      ? new UsageError(`${noticeText(error.problem)}\n${noticeText(...lostKeyAdvice())}`)
      : error;
  });
}

async function makeKey(link: string, { key, name, passwordFile }: JoinFlags): Promise<void> {
  if (existsSync(key))
    throw new UsageError(`${key} exists already, and is never overwritten. Name a new key file with --key.`);
  const random = createRandom();
  const invitation = await fetchInvitation(link, httpTransport(fetch));
  const identity = createIdentity(random, invitation, name);
  console.log(paragraphs(factLines(invitation.facts), warningLines(invitation.warnings)));
  const password = (await givenPassword(passwordFile)) ?? (await askNewPassword());
  await writeNew(key, [await lockKey(random, identity, password)], PRIVATE);
  await withNotesFile(key, identity, (notes) => notes.write(firstNotesOf(random, identity)));
  console.log(
    paragraphs(
      [`Your key file is ${key}. Keep a copy elsewhere, and keep the password: nobody can restore either.`],
      cardLines(cardOf(identity)),
    ),
  );
  console.log(`Next: send the card to the officer, and then run: ${attendCommand(key)} --wait`);
}

/** Resolves to whether the guardian may be needed again once others have acted. */
async function takeTurns(flags: AttendFlags, identity: Identity, box: BoxPort, election: string): Promise<boolean> {
  const { key, wait = false, board } = flags;
  const bar = new TaskBar();
  const print = (text: string): void => {
    bar.end();
    console.log(text);
  };
  let reviewedBoard: string | undefined;
  let lastReport = "";
  let isIntroduced = false;

  function introduce(report: GuardianReport): void {
    if (!isIntroduced) print(introductionText(report, identity.name));
    isIntroduced = true;
  }

  async function approve(review: BoardReview, report: GuardianReport): Promise<boolean> {
    introduce(report);
    print(reviewText(review, report));
    if (board !== undefined) return true;
    reviewedBoard = review.hash;
    if (!hasTerminal()) return false;
    const answer = await ask(
      "Do the officer and the other guardians see this closed board, and may it be decrypted? Type yes or no: ",
    );
    return /^y(es)?$/i.test(answer.trim());
  }

  function onReport(report: GuardianReport): void {
    if (report.stage === "clocks-disagree") return;
    introduce(report);
    const text = reportText(report);
    if (text !== lastReport) print((lastReport = text));
  }

  function onNews(news: Notice): void {
    bar.end();
    console.error(noticeText(news));
  }

  function onTask(task: Notice, done: number, total: number): void {
    bar.update(noticeText(task), done, total);
  }

  const setup = { box, identity, election, wait, expectedBoard: board, approve, onReport, onNews, onTask };
  const { stage, waiting, next, outlook } = await withNotesFile(key, identity, (notes) =>
    withBoardCopy(key, identity, election, (copy) =>
      withCheckers(async (context, checkers) =>
        (await openGuardian({ ...setup, context, checkers, notes, copy })).attend(),
      ).finally(() => {
        bar.end();
      }),
    ),
  );
  if (stage === "clocks-disagree") throw new UsageError(noticeText(next), next);
  const again = attendCommand(key, flags.box);
  if (stage === "unapproved") console.log(`Next, if all agree: ${again} --board ${reviewedBoard ?? ""}`);
  else if (waiting && outlook?.code !== "not-needed-again")
    console.log(`Next, run this, which stays until your part is done: ${again} --wait`);
  if (stage === "needs-round" || (stage === "unapproved" && wait)) process.exitCode = EXIT.failed;
  return waiting;
}

async function attendElections(given: AttendFlags): Promise<void> {
  const flags = { ...given, board: parseBoardHash(given.board) };
  const identity = await openKey(flags);
  const box = httpTransport(fetch).box(flags.box ?? identity.box);
  const elections = flags.election
    ? [flags.election]
    : await retryWhileSilent(
        {
          isPatient: flags.wait,
          onNews: (news) => {
            console.error(noticeText(news));
          },
        },
        () => chooseElections(box, identity, flags.board),
      );
  if (elections.length === 1) {
    await takeTurns(flags, identity, box, elections[0]);
    return;
  }
  // No election may hold up another, whether by waiting or by a failed check.
  const awaited: string[] = [];
  for (const election of elections) {
    const isAwaited = await takeTurns({ ...flags, wait: false }, identity, box, election).catch(reportFailure);
    if (isAwaited) awaited.push(election);
  }
  for (const election of flags.wait ? awaited : [])
    await takeTurns(flags, identity, box, election).catch(reportFailure);
}

async function copyKey(copy: string, flags: PasswordFlags): Promise<void> {
  const { key, newPasswordFile } = flags;
  demandVacant(copy);
  if (newPasswordFile === undefined && !hasTerminal()) {
    throw new UsageError("There is no terminal to ask for the new password. Use --new-password-file.");
  }
  const identity = await openKey(flags);
  const password = await (newPasswordFile === undefined ? askNewPassword() : readPassword(newPasswordFile));
  await writeNew(copy, [await lockKey(createRandom(), identity, password)], PRIVATE);
  console.log(`${copy} holds your key under the new password. ${key} and its copies still open with the old one.`);
  console.log(`Next: delete those once this works: ${attendCommand(copy)}`);
}

export const join = (link: string, flags: JoinFlags): Promise<void> => makeKey(link, flags).catch(reportFailure);
export const attend = (flags: AttendFlags): Promise<void> => attendElections(flags).catch(reportFailure);
export const changePassword = (copy: string, flags: PasswordFlags): Promise<void> =>
  copyKey(copy, flags).catch(reportFailure);
