/** `election finish`: erasing the office's secrets, and telling each party what else to delete. */
import { counted, timeInWords } from "@ostrakon/intl";
import type { Finished } from "@ostrakon/office";
import { asArgument } from "../../terminal/shell-argument.js";
import { confirming, type AskingFlags } from "./asking.js";
import { listUnder, runInOffice, type Paragraph, type View } from "./session.js";

const listOf = (heading: string, items: Paragraph): Paragraph =>
  listUnder(
    heading,
    items.filter((item) => typeof item === "string"),
  );

function describeRemains({ listed, leftOut, teamKeptUntil }: Finished, folder: string, view: View): Paragraph {
  const { manifest, certificates, suggest } = view;
  return [
    `${folder} keeps the copy of the board, and a list of ${counted(listed, "voter")} with ids, names, addresses, weights and groups.`,
    leftOut > 0 && `That list leaves out ${counted(leftOut, "voter")} whom you had shut out.`,
    certificates && "The record has the certificate of each voter who voted, so it still shows who did.",
    teamKeptUntil && `It also keeps the team's key, for: ostrakon election create FILE --like ${asArgument(folder)}`,
    teamKeptUntil &&
      `After ${timeInWords(teamKeptUntil, manifest.timezone)}, this drops that key: ${suggest("election finish")}`,
    `To be rid of the list too, save the record with ${suggest("election export", "FOLDER")}, and delete the whole of ${folder}.`,
  ];
}

function listDeletions({ manifest, certificates, hasSheets }: View): Paragraph[] {
  const term = manifest.format === 1 ? undefined : timeInWords(manifest.team.expires, manifest.timezone);
  return [
    listOf("Now delete these yourself, also from the bin and from copies in the cloud:", [
      "Every backup of this office, and every copy of its folder. They still have the seed.",
      !certificates && "Exported codes, and the files of sheets. Shred the printed sheets that are left.",
      !certificates && "The invitations and reminders in the mail account's sent mail, and those that came back.",
      "Saved lists of who has voted or has been sent what, and copies of the voter list that you no longer need.",
    ]),
    listOf("Tell the guardians:", [
      term
        ? `Delete your key file, its copies and your notes after ${term}, once all of the team's elections are counted or cancelled.`
        : "Delete your key file, its copies and your notes now.",
      "Until then, enough key files together can open every ballot in the record.",
    ]),
    listOf("Tell the ballot box's operator:", [
      "Delete the logs from the time of the voting, above all a proxy's. Their network addresses and times show who cast which ballot.",
      "The board is public, and can stay. Delete older backups once a newer one has the box's key.",
    ]),
    listOf("Tell the code service's operator:", [
      hasSheets && "Delete the logs from the time of the voting, and the backups, which still have the code tables.",
      hasSheets &&
        manifest.format !== 1 &&
        `Check that slot-keys/ has no file for ${manifest.id}, and delete any copy of it.`,
      hasSheets && "Delete the data folder, unless the service has other elections that are not over.",
    ]),
  ];
}

export const finish = (flags: AskingFlags & { readonly abandon?: boolean }): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.finish({ abandon: flags.abandon, ...confirming(flags, "Finish this election?") }),
    (finished, view) => {
      view.print(
        ["The election is finished. The seed, who has voted and the mail log are erased."],
        describeRemains(finished, flags.office, view),
        ...listDeletions(view),
      );
    },
  );
