/** The list of voters, before and after the opening. */
import { counted } from "@ostrakon/intl";
import { addVoter, fetchStatus, fitToElection, importVoters, readVoter, replaceCode } from "@ostrakon/office";
import { replaceIdentity } from "@ostrakon/office";
import type { ListedVoter, OfficeContext, VoterFields, VoterList } from "@ostrakon/office";
import { certificatePolicyOf } from "@ostrakon/protocol";
import { withContext } from "../../context.js";
import { UsageError } from "../../errors.js";
import { printable } from "../../terminal/printable.js";
import { loadVoterList, type ListFlags } from "../../files/voter-list.js";
import { describeList } from "../../reports/voter-list.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { hasCertificates, inOffice, someOf, tell, type OfficeFlags } from "./desk.js";
import { nextStep } from "./next-step.js";

export interface ImportFlags extends OfficeFlags, ListFlags {
  readonly newPeople?: boolean;
}

export interface AddFlags extends OfficeFlags, Omit<VoterFields, "id"> {
  readonly newPeople?: boolean;
}

export interface ReplaceFlags extends OfficeFlags {
  readonly email?: string;
  readonly withhold?: boolean;
}

const ADVICE = {
  address:
    "has another address, to which a code may have gone or by which the roll knows them. To change it: ostrakon voters replace ID --email ADDRESS",
  id: "is on the roll under this spelling of the id, which cannot change.",
  "weight or group": "is on the roll with another weight or group, which cannot change.",
  withheld: "is on the roll, and is not withheld. To change that: ostrakon voters replace ID --withhold",
};

function usable(read: { voter: ListedVoter } | { problem: string }): ListedVoter {
  if ("problem" in read) throw new UsageError(`${printable(read.problem)}.`);
  return read.voter;
}

function howToSend({ office }: OfficeContext, { id, email }: ListedVoter): string[] {
  const only = `--voter ${asArgument(id)}`;
  const mail = `  ostrakon codes mail ${only}${office.manifest.codeService ? " --attach-sheets" : ""} --smtp URL --from ADDRESS`;
  return [
    `Next: get the ${certificatePolicyOf(office.manifest) ? "voting link" : "code"} to the voter.`,
    ...(email ? [mail] : []),
    `  ostrakon codes print FOLDER ${only}`,
  ];
}

export const importList = (file: string, flags: ImportFlags): Promise<void> =>
  inOffice(flags, "board", async (desk) => {
    const list = await loadVoterList(file, flags, desk.office.manifest);
    console.log(`${describeList(file, list)}\n`);
    if (list.problems.length > 0)
      throw new UsageError(
        "Nothing was imported. Correct those rows, or name the right columns with --column. Then import the list again.",
      );
    const { late, added, updated, removed, staying, kept } = await withContext((context) =>
      importVoters(context, desk, list.voters, flags),
    );
    const absent = (voters: readonly ListedVoter[], fate: string): string[] =>
      voters.length > 0
        ? [`Not in this list, and ${fate}: ${counted(voters.length, "voter")}`, ...someOf(voters.map(({ id }) => id))]
        : [];
    tell(
      [`Added ${counted(added, "voter")}${late ? " to the roll, for all to see" : ""}, and updated ${updated}.`],
      absent(removed, "removed"),
      absent(staying, "still on the roll, which never loses a voter"),
      kept.length > 0
        ? ["Left as it was:", ...someOf(kept.map(({ voter, what }) => `${voter.id} ${ADVICE[what]}`))]
        : [],
      await nextStep(desk, await fetchStatus(desk)),
    );
  });

export const add = (id: string, flags: AddFlags): Promise<void> =>
  inOffice(flags, "board", async (desk) => {
    const { email = id.includes("@") ? id : undefined, name, weight, group, language } = flags;
    if (desk.office.manifest.maxWeight > 1 && !weight?.trim())
      throw new UsageError("The election has weights, so give this voter's with --weight, even if it is 1.");
    const typed: Pick<VoterList, "voters" | "problems" | "notes"> = {
      voters: [usable(readVoter({ id, email, name, weight, group, language }))],
      problems: [],
      notes: [],
    };
    const { voters, problems } = fitToElection(typed, desk.office.manifest);
    const voter = usable(problems.length > 0 ? { problem: problems[0].message } : { voter: voters[0] });
    if (await withContext((context) => addVoter(context, desk, voter, flags))) {
      tell(
        [
          `${voter.id} is on the roll. The public page shows that a voter was added${hasCertificates(desk) ? "" : ", without the name"}.`,
        ],
        howToSend(desk, voter),
      );
    } else {
      tell(
        [`${voter.id} is on the list. Add them to your file too, since importing it again replaces the list.`],
        await nextStep(desk, await fetchStatus(desk)),
      );
    }
  });

export const replace = (id: string, flags: ReplaceFlags): Promise<void> =>
  inOffice(flags, "board", async (desk) => {
    const email = flags.email === undefined ? undefined : usable(readVoter({ email: flags.email })).email;
    const policy = certificatePolicyOf(desk.office.manifest);
    if (policy) {
      const holder = await withContext((context) => replaceIdentity(context, desk, policy, id, { ...flags, email }));
      tell(
        [
          flags.withhold
            ? `${holder.id} is shut out: no certificate that they have had works any more.`
            : `${holder.id} now signs in with a certificate for ${holder.email}, and with no other.`,
          "The public page shows the change. A vote that was cast before it still counts, until the voter casts another.",
        ],
        flags.withhold ? [] : howToSend(desk, holder),
      );
      return;
    }
    const voter = await withContext((context) => replaceCode(context, desk, id, { email, withhold: flags.withhold }));
    tell(
      [
        `${voter.id} has a new code, and the old one no longer works. The public page shows that a code was replaced, without the name.`,
        !desk.office.manifest.codeService &&
          "A vote that was cast with the old code counts until the voter casts another.",
      ],
      flags.withhold
        ? ["The new code is withheld: no command sends or prints it, unless you name the voter with --voter."]
        : howToSend(desk, voter),
    );
  });
