/** The commands with which the office starts the voting, corrects its ballot, or calls it off. */
import { timeInWords } from "@ostrakon/intl";
import type { Text } from "@ostrakon/protocol";
import { UsageError } from "../../errors.js";
import { confirming, type AskingFlags } from "./asking.js";
import { describeNextSteps } from "./next-steps.js";
import { runInOffice, type OfficeFlags } from "./session.js";

export const start = (flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.start(),
    ({ closes, next }, view) => {
      view.print(
        [`Voting has begun, and closes on ${timeInWords(closes, view.manifest.timezone)}.`],
        describeNextSteps(next, view),
      );
    },
  );

export const withdraw = (contest: string, option: string, flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.withdraw(contest, option),
    (withdrawn, view) => {
      const { contests, languages } = view.manifest;
      const own = contests.find(({ id }) => id === withdrawn.contest);
      const name = own?.options.find(({ id }) => id === withdrawn.option)?.name[languages[0]] ?? withdrawn.option;
      view.print(
        [
          `${name} is withdrawn from "${own?.title[languages[0]] ?? withdrawn.contest}", and cannot win. The booth and the public page show that.`,
          withdrawn.state === "voting" && !view.hasSheets && "Those who have voted already can vote again.",
        ],
        describeNextSteps(withdrawn.next, view),
      );
    },
  );

function readTranslations(typed: readonly string[]): Text {
  const pairs = typed.map((each) => {
    const [, tag = "", text = ""] = /^([\w-]+)=(.*)$/s.exec(each) ?? [];
    if (!tag) throw new UsageError('--translation takes a language and its text, like de="Der Text".');
    return [tag, text] as const;
  });
  const translations = Object.fromEntries(pairs);
  if (Object.keys(translations).length < pairs.length) throw new UsageError("--translation names a language twice.");
  return translations;
}

export const notice = (text: string, flags: OfficeFlags & { readonly translation?: string[] }): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.giveNotice(text, { translations: readTranslations(flags.translation ?? []) }),
    ({ next }, view) => {
      view.print(
        ["The booth, the public page and the minutes now show the notice. Nobody is sent a mail about it."],
        describeNextSteps(next, view),
      );
    },
  );

export const cancel = (flags: AskingFlags & { readonly reason?: string }): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.cancel({ reason: flags.reason, ...confirming(flags, "Cancel the election?") }),
    ({ next }, view) => {
      view.print(
        [
          "The election is cancelled, for all to see. No ballot will ever be decrypted. Tell the voters and the guardians.",
        ],
        describeNextSteps(next, view),
      );
    },
  );
