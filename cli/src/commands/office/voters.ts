/** The list of voters, before and after the opening. */
import { counted } from "@ostrakon/intl";
import type { AddOptions, ChangedVoter, ReplaceOptions, VoterFields } from "@ostrakon/office";
import { loadVoterList, type ListFlags } from "../../files/voter-list.js";
import { describeList } from "../../reports/voter-list.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { describeNextSteps } from "./next-steps.js";
import { listUnder, runInOffice, type OfficeFlags, type Paragraph, type View } from "./session.js";

function describeDelivery({ id, email }: ChangedVoter, { hasSheets, certificates, suggest }: View): Paragraph {
  const only = `--voter ${asArgument(id)}`;
  const sheets = hasSheets ? " --attach-sheets" : "";
  return [
    `Next: get the ${certificates ? "voting link" : "code"} to the voter.`,
    email && `  ${suggest("codes mail", `${only}${sheets} --smtp URL --from ADDRESS`)}`,
    `  ${suggest("codes print", `FOLDER ${only}`)}`,
  ];
}

export const importList = (file: string, flags: OfficeFlags & ListFlags & AddOptions): Promise<void> =>
  runInOffice(
    flags,
    async (office, { manifest }) => {
      const list = await loadVoterList(file, flags, manifest);
      // With --json the list's notes and problems still reach a person, on standard error.
      (flags.json ? console.error : console.log)(`${describeList(file, list)}\n`);
      return office.importVoters({ voters: list.voters, problems: list.problems }, flags);
    },
    ({ late, added, updated, removed, staying, kept, next }, view) => {
      const reasons = {
        address: `has another address, to which a code may have gone or by which the roll knows them. To change it: ${view.suggest("voters replace", "ID --email ADDRESS")}`,
        id: "is on the roll under this spelling of the id, which cannot change.",
        "weight-or-group": "is on the roll with another weight or group, which cannot change.",
        withheld: `is on the roll, and is not withheld. To change that: ${view.suggest("voters replace", "ID --withhold")}`,
      };
      const listAbsent = (ids: readonly string[], fate: string): Paragraph =>
        listUnder(`Not in this list, and ${fate}: ${counted(ids.length, "voter")}`, ids);
      view.print(
        [`Added ${counted(added, "voter")}${late ? " to the roll, for all to see" : ""}, and updated ${updated}.`],
        listAbsent(removed, "removed"),
        listAbsent(staying, "still on the roll, which never loses a voter"),
        listUnder(
          "Left as it was:",
          kept.map(({ id, what }) => `${id} ${reasons[what]}`),
        ),
        describeNextSteps(next, view),
      );
    },
  );

export const addVoter = (id: string, flags: OfficeFlags & VoterFields & AddOptions): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.addVoter({ ...flags, id }, flags),
    (voter, view) => {
      const anonymous = view.certificates ? "" : ", without the name";
      view.print(
        voter.enrolled
          ? [`${voter.id} is on the roll. The public page shows that a voter was added${anonymous}.`]
          : [`${voter.id} is on the list. Add them to your file too, since importing it again replaces the list.`],
        voter.enrolled ? describeDelivery(voter, view) : describeNextSteps(voter.next, view),
      );
    },
  );

export const replaceVoter = (id: string, flags: OfficeFlags & ReplaceOptions): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.replaceVoter(id, flags),
    (voter, view) => {
      const { withhold } = flags;
      const newIdentity = [
        withhold
          ? `${voter.id} is shut out: no certificate that they have had works any more.`
          : `${voter.id} now signs in with a certificate for ${voter.email}, and with no other.`,
        "The public page shows the change. A vote that was cast before it still counts, until the voter casts another.",
      ];
      const newCode = [
        `${voter.id} has a new code, and the old one no longer works. The public page shows that a code was replaced, without the name.`,
        !view.hasSheets && "A vote that was cast with the old code counts until the voter casts another.",
      ];
      const withheld =
        "The new code is withheld: no command sends or prints it, unless you name the voter with --voter.";
      view.print(
        view.certificates ? newIdentity : newCode,
        withhold ? [!view.certificates && withheld] : describeDelivery(voter, view),
      );
    },
  );
