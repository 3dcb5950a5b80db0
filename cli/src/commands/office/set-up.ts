/** The commands from the election file to the opening. */
import { counted, timeInWords } from "@ostrakon/intl";
import { createRandom } from "@ostrakon/prng";
import { formatHash } from "@ostrakon/protocol/encoding";
import { UsageError } from "../../errors.js";
import { loadElectionFile } from "../../files/election-file.js";
import { readTokenFile } from "../../files/token-file.js";
import { printResult } from "../../json-output.js";
import { ownPages } from "../../servers/own-pages.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { describeNextSteps } from "./next-steps.js";
import { callOffice, openView, runInOffice, type OfficeFlags } from "./session.js";
import { showUnder } from "./status.js";

export interface CreateFlags extends OfficeFlags {
  readonly box: string;
  readonly tokenFile?: string;
  readonly codeService?: string;
  readonly codeServiceTokenFile?: string;
}

const TOKEN_SOURCES = {
  "The ballot box": ["--token-file", "OSTRAKON_OPERATOR_TOKEN"],
  "The code service": ["--code-service-token-file", "OSTRAKON_CODE_SERVICE_TOKEN"],
};

async function loadToken(server: keyof typeof TOKEN_SOURCES, file: string | undefined): Promise<string> {
  const [flag, variable] = TOKEN_SOURCES[server];
  const token = (file === undefined ? process.env[variable] : await readTokenFile(file))?.trim();
  if (token && /^[ -~]+$/.test(token)) return token;
  throw new UsageError(
    `${server} needs its operator's token, which is the file operator-token in its data folder. Give it with ${flag} FILE, or in ${variable}.`,
  );
}

export async function create(file: string, flags: CreateFlags): Promise<void> {
  const draft = await loadElectionFile(file);
  const box = { url: flags.box, token: await loadToken("The ballot box", flags.tokenFile) };
  const codeService =
    flags.codeService === undefined
      ? undefined
      : { url: flags.codeService, token: await loadToken("The code service", flags.codeServiceTokenFile) };
  const created = await callOffice(flags, (office) =>
    office.create(draft, { random: createRandom(), box, codeService }),
  );
  const view = await openView(flags);
  const { title, languages, timezone, keys } = view.manifest;
  printResult(flags, created, ({ boxUrl, opens, closes, next }) => {
    view.print(
      [
        `Created "${title[languages[0]]}" on ${boxUrl}.`,
        `Voting opens on ${timeInWords(opens, timezone)}.`,
        `Voting closes on ${timeInWords(closes, timezone)}.`,
      ],
      [
        `The folder ${flags.office} can sign for the election${view.certificates ? "" : " and make every voting code"}. Keep it to yourself, and back it up: ${view.suggest("election backup", "FILE")}`,
      ],
      [
        `Ask the box's operator to confirm that a backup of the box lies on another machine: ostrakon box backup FILE`,
        `Only that box's key can sign this election's board, so a lost box can be replaced only from a backup. Any will do that has the key ${keys.box.slice(0, 16)}…, however old it is. Copies of the board give the rest.`,
      ],
      describeNextSteps(next, view),
    );
  });
}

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
    ({ voters, opens, closes, ceremony, links, next }, view) => {
      const [from, until] = [opens, closes].map((time) => timeInWords(time, view.manifest.timezone));
      view.print(
        [`The roll has ${counted(voters, "voter")}.`, `They can vote from ${from}`, `until ${until}.`],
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
