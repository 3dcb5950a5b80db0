/** The list of voters, before and after the opening. */
import { counted } from "@ostrakon/intl";
import { describeInputProblem } from "@ostrakon/office";
import type { AddOptions, BallotFate, ChangedVoter, Correction, ReplaceOptions, VoterFields } from "@ostrakon/office";
import { loadVoterList, type ListFlags } from "../../files/voter-list.js";
import { findRollWarnings } from "../../reports/roll-warnings.js";
import { describeList } from "../../reports/voter-list.js";
import { printable } from "../../terminal/printable.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { confirming, type AskingFlags } from "./asking.js";
import { describeNextSteps } from "./next-steps.js";
import { listUnder, MAX_SHOWN, runInOffice, type OfficeFlags, type Paragraph, type View } from "./session.js";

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
      const imported = await office.importVoters({ voters: list.voters, problems: list.problems }, flags);
      const warnings = manifest.format === 1 || imported.late ? [] : findRollWarnings(manifest, list.voters);
      for (const warning of warnings) console.error(`Warning: ${printable(describeInputProblem(warning))}`);
      return { ...imported, warnings: [...imported.warnings, ...warnings] };
    },
    ({ late, added, updated, removed, staying, leftOut, kept, next }, view) => {
      const isFormat1 = view.manifest.format === 1;
      const reasons = {
        address: `has another address, to which a code may have gone or by which the roll knows them. To change it: ${view.suggest("voters replace", "ID --email ADDRESS")}`,
        id: "is on the roll under this spelling of the id, which cannot change.",
        "weight-or-group": `is on the roll with another weight or group${isFormat1 ? ", which cannot change." : `. To change it: ${view.suggest("voters correct", "ID --weight N --group GROUP")}`}`,
        withheld: `is on the roll, and is not withheld. To change that: ${view.suggest("voters replace", "ID --withhold")}`,
      };
      const listAbsent = (ids: readonly string[], fate: string): Paragraph =>
        listUnder(`Not in this list, and ${fate}: ${counted(ids.length, "voter")}`, ids);
      view.print(
        [`Added ${counted(added, "voter")}${late ? " to the roll, for all to see" : ""}, and updated ${updated}.`],
        listAbsent(removed, "removed"),
        listAbsent(staying, `still on the roll${isFormat1 ? ", which never loses a voter" : ""}`),
        [staying.length > 0 && !isFormat1 && `To take one off the roll: ${view.suggest("voters remove", "ID")}`],
        listUnder(`In this list, and left out because you removed them: ${counted(leftOut.length, "voter")}`, leftOut),
        [leftOut.length > 0 && `To bring one back: ${view.suggest("voters add", "ID")}`],
        listUnder(
          "Left as it was:",
          kept.slice(0, MAX_SHOWN).map(({ id, what }) => `${id} ${reasons[what]}`),
          kept.length,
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
        [
          voter.readmitted &&
            `${voter.id} had been removed. No earlier ballot${view.certificates ? "" : " or code"} of theirs comes back.`,
        ],
        voter.enrolled
          ? [`${voter.id} is on the roll. The public page shows that a voter was added${anonymous}.`]
          : [`${voter.id} is on the list. Add them to your file too, since importing it again replaces the list.`],
        voter.enrolled ? describeDelivery(voter, view) : describeNextSteps(voter.next, view),
      );
    },
  );

function describeFate({ hadVoted, annulled }: BallotFate): string {
  if (annulled) return "Their ballot is annulled, and their receipt now says so.";
  return hadVoted
    ? "The ballot that they had cast counts until they cast another."
    : "They had no ballot that counted.";
}

export const removeVoter = (id: string, flags: AskingFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.removeVoter(id, confirming(flags, "Remove this voter?")),
    (voter, view) => {
      view.print(
        voter.wasOnRoll
          ? [
              `${voter.id} is off the roll, and can no longer vote. The public page shows that a voter was removed.`,
              describeFate(voter),
            ]
          : [`${voter.id} is off the list, and importing it again does not bring them back.`],
        describeNextSteps(voter.next, view),
      );
    },
  );

export const correctVoter = (id: string, flags: AskingFlags & Correction): Promise<void> =>
  runInOffice(
    flags,
    (office) =>
      office.correctVoter(id, {
        weight: flags.weight,
        group: flags.group,
        ...confirming(flags, "Correct this voter?"),
      }),
    (voter, view) => {
      const { changed, enrolled, annulled, weight, group, next } = voter;
      const onRoll = [
        changed ? "The public page shows that a voter was removed and one was added." : "The roll had that already.",
        view.hasSheets
          ? "Only their latest code sheet works."
          : `They keep their ${view.certificates ? "link" : "code"}.`,
        annulled && "Their ballot is annulled. Tell them to vote again.",
      ];
      view.print(
        [`${voter.id} has the weight ${weight}, and is in the group "${group}".`],
        enrolled ? onRoll : ["Correct your file too, since importing it again replaces the list."],
        enrolled && view.hasSheets ? describeDelivery(voter, view) : describeNextSteps(next, view),
      );
    },
  );

export const replaceVoter = (id: string, flags: AskingFlags & ReplaceOptions): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.replaceVoter(id, { ...flags, ...confirming(flags, "Go on with the replacement?") }),
    (voter, view) => {
      const { withhold } = flags;
      const newIdentity = [
        withhold
          ? `${voter.id} is shut out: no certificate that they have had works any more.`
          : `${voter.id} now signs in with a certificate for ${voter.email}, and with no other.`,
        "The public page shows the change.",
        describeFate(voter),
      ];
      const newCode = [
        `${voter.id} has a new code, and the old one no longer works. The public page shows that a code was replaced, without the name.`,
        describeFate(voter),
      ];
      const withheld =
        "The new code is withheld: no command sends or prints it, unless you name the voter with --voter.";
      view.print(
        view.certificates ? newIdentity : newCode,
        [withhold && !view.certificates && withheld],
        withhold ? describeNextSteps(voter.next, view) : describeDelivery(voter, view),
      );
    },
  );
