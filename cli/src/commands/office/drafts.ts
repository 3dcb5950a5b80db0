/** The commands that put an election file onto the ballot box. */
import { counted, listInWords, timeInWords } from "@ostrakon/intl";
import { readBoxUrl, type CreateOptions, type Office, type Overview, type UpdateOptions } from "@ostrakon/office";
import { createRandom } from "@ostrakon/prng";
import { UsageError } from "../../errors.js";
import { loadElectionFile } from "../../files/election-file.js";
import { readTokenFile } from "../../files/token-file.js";
import { printResult } from "../../json-output.js";
import { confirming, type AskingFlags } from "./asking.js";
import { describeNextSteps } from "./next-steps.js";
import { callOffice, openView, withManifest, type Paragraph, type View } from "./session.js";
import { describeOpening } from "./status.js";

interface DraftFlags extends AskingFlags {
  readonly like?: string;
  readonly codeService?: string;
  readonly codeServiceTokenFile?: string;
}

export interface CreateFlags extends DraftFlags {
  readonly box?: string;
  readonly tokenFile?: string;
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

const loadCodeService = async ({
  codeService: url,
  codeServiceTokenFile,
}: DraftFlags): Promise<CreateOptions["codeService"]> =>
  url === undefined ? undefined : { url, token: await loadToken("The code service", codeServiceTokenFile) };

function describeTimes(overview: Overview, view: View): Paragraph {
  const { opens, now, closes, awaitsStart } = overview;
  const opening = `${awaitsStart || opens <= now ? "" : "on "}${describeOpening(overview, view) ?? ""}`;
  return [`Voting opens ${opening}.`, `Voting closes on ${timeInWords(closes, view.manifest.timezone)}.`];
}

const describeTeam = ({ guardians }: Overview, like: string): string =>
  `The guardians are those of ${like}: ${listInWords(guardians.map(({ name }) => name))}. They keep their key files.`;

export async function create(file: string, flags: CreateFlags): Promise<void> {
  const { like } = flags;
  const url = flags.box ?? (like === undefined ? undefined : await readBoxUrl(like));
  if (url === undefined)
    throw new UsageError("Name the ballot box with --box URL, or an earlier election with --like OFFICE.");
  const { draft, isGroupDefault } = await loadElectionFile(file);
  const box = { url, token: await loadToken("The ballot box", flags.tokenFile) };
  const codeService = await loadCodeService(flags);
  const created = await callOffice(flags, (office) =>
    office.create(draft, { random: createRandom(), box, codeService, like, isGroupDefault }),
  );
  const view = await openView(flags);
  const { title, languages, keys } = view.manifest;
  printResult(flags, created, ({ boxUrl, listed, next }) => {
    view.print(
      [`Created "${title[languages[0]]}" on ${boxUrl}.`, ...describeTimes(created, view)],
      like === undefined
        ? []
        : [
            describeTeam(created, like),
            listed > 0 &&
              `The list has its ${counted(listed, "voter")}${view.certificates ? "" : ", who get new codes"}.`,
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

export async function update(file: string, flags: DraftFlags & Pick<UpdateOptions, "newTeam">): Promise<void> {
  const { like, newTeam } = flags;
  const { draft, isGroupDefault } = await loadElectionFile(file);
  const options = { random: createRandom(), like, newTeam, isGroupDefault, codeService: await loadCodeService(flags) };
  let view: View;
  async function call(office: Office): ReturnType<Office["update"]> {
    const before = await openView(flags, office);
    const updated = await office.update(draft, { ...options, ...confirming(flags, "Go on with another team?") });
    view = withManifest(before, await office.readManifest());
    return updated;
  }
  await callOffice(flags, call, (updated) => {
    const { changed, team, next } = updated;
    const backUp = `Back the folder up again, since it has the team's key: ${view.suggest("election backup", "FILE")}`;
    view.print(
      [
        changed ? `The election is now as ${file} describes it.` : `The election is as ${file} describes it already.`,
        ...describeTimes(updated, view),
      ],
      [
        team === "new" &&
          "It has a new team, with a new link. Every guardian must join again, and gets a new key file and a new card.",
        like !== undefined && describeTeam(updated, like),
        team !== "kept" && backUp,
      ],
      describeNextSteps(next, view),
    );
  });
}
