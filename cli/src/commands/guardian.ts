import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { attend as attendBox, cardOf, GuardianInputError, invitationIn, lockKey } from "@ostrakon/guardian";
import { lostKeyAdvice, MAX_KEY_FILE_BYTES, newIdentity, readKeyFile, unlockKey } from "@ostrakon/guardian";
import type { BoardReview, GuardianReport, Identity } from "@ostrakon/guardian";
import { inUtf8 } from "@ostrakon/office";
import { createRandom } from "@ostrakon/prng";
import { Refusal } from "@ostrakon/protocol";
import { UnavailableError } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import { withContext } from "../context.js";
import { EXIT, UsageError } from "../errors.js";
import { readInput } from "../files/input-file.js";
import { demandVacant, PRIVATE, writeNew } from "../files/output-file.js";
import { DEFAULT_KEY_FILE } from "../guardian/default-key-file.js";
import { cardLines, factLines, introduction, paragraphs, reportText, reviewText } from "../guardian/display.js";
import { warningLines } from "../guardian/display.js";
import { withOwnCopy } from "../guardian/record-folder.js";
import { withNotebook } from "../guardian/notebook.js";
import { ask, askNewPassword, givenPassword, hasTerminal, passwordIn } from "../terminal/prompts.js";
import { TaskBar } from "../terminal/progress.js";
import { printable } from "../terminal/printable.js";
import { asArgument } from "../terminal/shell-argument.js";
import { boardFrom } from "../typed-hashes.js";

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
  readonly box?: string;
}

export interface PasswordFlags extends KeyFlags {
  readonly newPasswordFile?: string;
}

const attendCommand = (key: string, box?: string): string =>
  `ostrakon guardian attend${key === DEFAULT_KEY_FILE ? "" : ` --key ${asArgument(key)}`}${box === undefined ? "" : ` --box ${asArgument(box)}`}`;

/** These messages can hold the words of the box and of other guardians. */
function reportFault(error: unknown): void {
  if (error instanceof GuardianInputError || error instanceof UnavailableError) {
    throw new UsageError(printable(error.message));
  }
  if (!(error instanceof Refusal)) throw error;
  console.error(`Stopped. ${printable(error.message)}\nTell the officer and the other guardians before you go on.`);
  process.exitCode = EXIT.failed;
}

async function openKey({ key, passwordFile }: KeyFlags): Promise<Identity> {
  if (!existsSync(key)) {
    throw new UsageError(
      `There is no key file ${key}. Name yours with --key, or make one with: ostrakon guardian join\n${lostKeyAdvice()}`,
    );
  }
  const saved = await readInput(key, "a key file", MAX_KEY_FILE_BYTES);
  const file = readKeyFile(await buffer(inUtf8(Readable.from([saved]))));
  const password = (await givenPassword(passwordFile)) ?? (await ask(`Password for ${key}: `, { hidden: true }));
  return unlockKey(file, password).catch((error: unknown) => {
    throw error instanceof GuardianInputError ? new UsageError(`${error.message}\n${lostKeyAdvice()}`) : error;
  });
}

async function makeKey(link: string, { key, name, passwordFile }: JoinFlags): Promise<void> {
  if (existsSync(key))
    throw new UsageError(`${key} exists already, and is never overwritten. Name a new key file with --key.`);
  const random = createRandom();
  const invitation = await invitationIn(link, fetch);
  const identity = newIdentity(random, invitation, name);
  console.log(paragraphs(factLines(invitation.facts), warningLines(invitation.warnings)));
  const password = (await givenPassword(passwordFile)) ?? (await askNewPassword());
  await writeNew(key, [await lockKey(random, identity, password)], PRIVATE);
  console.log(
    paragraphs(
      [`Your key file is ${key}. Keep a copy elsewhere, and keep the password: nobody can restore either.`],
      cardLines(cardOf(identity)),
    ),
  );
  console.log(`Next: send the card to the officer, and then run: ${attendCommand(key)} --wait`);
}

async function visit(flags: AttendFlags): Promise<void> {
  const { key, wait = false } = flags;
  const board = boardFrom(flags.board);
  const identity = await openKey(flags);
  const bar = new TaskBar();
  const say = (text: string): void => {
    bar.end();
    console.log(text);
  };
  let unsigned: string | undefined;
  let lastSaid = "";
  let isIntroduced = false;

  function introduce(report: GuardianReport): void {
    if (!isIntroduced) say(introduction(report, identity.name));
    isIntroduced = true;
  }

  async function approve(review: BoardReview, report: GuardianReport): Promise<boolean> {
    introduce(report);
    say(reviewText(review, report));
    if (board !== undefined) return true;
    unsigned = review.hash;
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
    if (text !== lastSaid) say((lastSaid = text));
  }

  function onNews(news: string): void {
    bar.end();
    console.error(printable(news));
  }

  const box = new BoxClient(flags.box ?? identity.box, fetch);
  const listeners = { approve, onReport, onNews, onTask: bar.update };
  const given = { box, identity, wait, expectedBoard: board, ...listeners };
  const { stage, waiting, next } = await withNotebook(key, identity, (notebook) =>
    withOwnCopy(key, identity, (copy) =>
      withContext((context) => attendBox({ ...given, context, notebook, copy })).finally(() => {
        bar.end();
      }),
    ),
  );
  if (stage === "clocks-disagree") throw new UsageError(printable(next));
  const again = attendCommand(key, flags.box);
  if (stage === "unapproved") console.log(`Next, if all agree: ${again} --board ${unsigned ?? ""}`);
  else if (waiting) console.log(`Next, run this, which stays until your part is done: ${again} --wait`);
  if (stage === "needs-round" || (stage === "unapproved" && wait)) process.exitCode = EXIT.failed;
}

async function copyKey(copy: string, flags: PasswordFlags): Promise<void> {
  const { key, newPasswordFile } = flags;
  demandVacant(copy);
  if (newPasswordFile === undefined && !hasTerminal()) {
    throw new UsageError("There is no terminal to ask for the new password. Use --new-password-file.");
  }
  const identity = await openKey(flags);
  const password = await (newPasswordFile === undefined ? askNewPassword() : passwordIn(newPasswordFile));
  await writeNew(copy, [await lockKey(createRandom(), identity, password)], PRIVATE);
  console.log(`${copy} holds your key under the new password. ${key} and its copies still open with the old one.`);
  console.log(`Next: delete those once this works: ${attendCommand(copy)}`);
}

export const join = (link: string, flags: JoinFlags): Promise<void> => makeKey(link, flags).catch(reportFault);
export const attend = (flags: AttendFlags): Promise<void> => visit(flags).catch(reportFault);
export const changePassword = (copy: string, flags: PasswordFlags): Promise<void> =>
  copyKey(copy, flags).catch(reportFault);
