/** The commands from appointing the guardians to the opening. */
import { counted, timeInWords } from "@ostrakon/intl";
import { formatHash } from "@ostrakon/protocol/encoding";
import { ownPages } from "../../servers/own-pages.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { describeNextSteps } from "./next-steps.js";
import { runInOffice, type OfficeFlags } from "./session.js";
import { showUnder } from "./status.js";

export const appoint = (cards: readonly string[], flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.appointGuardians(cards),
    ({ guardians, next }, view) => {
      view.print(
        ["The guardians are:", ...guardians.map(({ name }, i) => `  ${i + 1}. ${name}`)],
        describeNextSteps(next, view),
      );
    },
  );

export const open = (flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.open({ pages: ownPages() }),
    ({ voters, now, opens, closes, awaitsStart, ceremony, links, next }, view) => {
      const [from, until] = [opens, closes].map((time) => timeInWords(time, view.manifest.timezone));
      const beginning = awaitsStart ? "from when you start the voting" : opens <= now ? "from now" : `from ${from}`;
      view.print(
        [`The roll has ${counted(voters, "voter")}.`, `They can vote ${beginning}`, `until ${until}.`],
        showUnder(
          `Before you send any ${view.certificates ? "link" : "code"}, make sure that each guardian has this ceremony fingerprint:`,
          ceremony && formatHash(ceremony),
        ),
        showUnder("The voting link, which is the same for every voter:", links.voting),
        showUnder("The public page, for everyone:", links.public),
        showUnder(
          "So that a lost box loses no ballot, have somebody run this on another machine until the result:",
          links.public && `ostrakon mirror ${asArgument(links.public)} FOLDER`,
        ),
        describeNextSteps(next, view),
      );
    },
  );

export const recordPages = (flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.recordPages(ownPages()),
    ({ isNew, digest }, { print }) => {
      const recorded = isNew ? "now records them for all to see" : "records them already";
      print(showUnder(`The ballot box serves this machine's pages, and the board ${recorded}. Their digest:`, digest), [
        isNew && "Next: tell whoever runs ostrakon monitor to use this version too.",
      ]);
    },
  );
