/** From the election file to the opening. */
import { counted, timeInWords } from "@ostrakon/intl";
import { appointGuardians, authoritiesIn, authorityWarnings, createDesk, fetchStatus } from "@ostrakon/office";
import { openElection, papersOf, warningsOf } from "@ostrakon/office";
import type { Server } from "@ostrakon/office";
import { createRandom } from "@ostrakon/prng";
import { formatHash } from "@ostrakon/protocol";
import { withContext } from "../../context.js";
import { UsageError } from "../../errors.js";
import { loadElectionFile } from "../../files/election-file.js";
import { tokenIn } from "../../files/token-file.js";
import { ownPages } from "../../servers/own-pages.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { hasCertificates, inOffice, keepBoardOrWarn, report, tell, type OfficeFlags } from "./desk.js";
import { nextStep } from "./next-step.js";
import { serverUrl } from "./server-url.js";

export interface CreateFlags extends OfficeFlags {
  readonly box: string;
  readonly tokenFile?: string;
  readonly codeService?: string;
  readonly codeServiceTokenFile?: string;
}

async function serverFrom(
  name: string,
  typed: string,
  file: string | undefined,
  [flag, variable]: [string, string],
): Promise<Server> {
  const url = serverUrl(name, typed);
  const token = (file === undefined ? process.env[variable] : await tokenIn(file))?.trim();
  if (token && /^[ -~]+$/.test(token)) return { url, token };
  throw new UsageError(
    `${name} needs its operator's token, which is the file operator-token in its data folder. Give it with ${flag} FILE, or in ${variable}.`,
  );
}

export async function create(file: string, flags: CreateFlags): Promise<void> {
  const draft = await loadElectionFile(file);
  const [opens, closes] = [draft.opens, draft.closes].map((time) => timeInWords(time, draft.timezone));
  if (new Date(draft.closes) <= new Date())
    throw new UsageError(`${file} has voting close on ${closes}, which has passed.`);
  if ((draft.scheme === "return-codes") !== (flags.codeService !== undefined)) {
    throw new UsageError("An election with return codes needs --code-service URL, and no other takes it.");
  }
  const box = await serverFrom("The ballot box", flags.box, flags.tokenFile, [
    "--token-file",
    "OSTRAKON_OPERATOR_TOKEN",
  ]);
  const codeService =
    flags.codeService === undefined
      ? undefined
      : await serverFrom("The code service", flags.codeService, flags.codeServiceTokenFile, [
          "--code-service-token-file",
          "OSTRAKON_CODE_SERVICE_TOKEN",
        ]);
  const warnings = [
    ...warningsOf(draft, new Date()),
    ...authorityWarnings(draft, await authoritiesIn(draft), new Date()),
  ];
  for (const warning of warnings) report.warn(warning);
  await createDesk(flags.office, draft, { random: createRandom(), box, codeService });
  await inOffice(flags, undefined, async (desk) => {
    tell(
      [
        `Created "${draft.title[draft.languages[0]]}" on ${box.url}.`,
        `Voting opens on ${opens}.`,
        `Voting closes on ${closes}.`,
      ],
      [
        `The folder ${flags.office} can sign for the election${hasCertificates(desk) ? "" : " and make every voting code"}. Keep it to yourself, and back it up: ostrakon election backup FILE`,
      ],
      [
        `Ask the box's operator to confirm that a backup of the box lies on another machine: ostrakon box backup FILE`,
        `Only that box's key can sign this election's board, so a lost box can be replaced only from a backup. Any will do that has the key ${desk.office.manifest.keys.box.slice(0, 16)}…, however old it is. Copies of the board give the rest.`,
      ],
      await nextStep(desk, await fetchStatus(desk)),
    );
    await keepBoardOrWarn(desk);
  });
}

export const appoint = (cards: readonly string[], flags: OfficeFlags): Promise<void> =>
  inOffice(flags, "board", async (desk) => {
    await appointGuardians(desk, cards);
    const status = await fetchStatus(desk);
    tell(
      ["The guardians are:", ...status.guardians.map(({ name }, i) => `  ${i + 1}. ${name}`)],
      await nextStep(desk, status),
    );
  });

export const open = (flags: OfficeFlags): Promise<void> =>
  inOffice(flags, "board", async (desk) => {
    const ceremony = await withContext((context) => openElection(context, desk, ownPages()));
    const status = await fetchStatus(desk);
    const papers = papersOf(desk);
    const { manifest, closes, publicLink } = papers;
    const [from, until] = [manifest.opens, closes].map((time) => timeInWords(time, manifest.timezone));
    tell(
      [`The roll has ${counted(status.voters, "voter")}.`, `They can vote from ${from}`, `until ${until}.`],
      ceremony === undefined
        ? []
        : [
            `Before you send any ${hasCertificates(desk) ? "link" : "code"}, make sure that each guardian has this ceremony fingerprint:`,
            `  ${formatHash(ceremony)}`,
          ],
      hasCertificates(desk) ? ["The voting link, which is the same for every voter:", `  ${papers.link()}`] : [],
      ["The public page, for everyone:", `  ${publicLink}`],
      [
        "So that a lost box loses no ballot, have somebody run this on another machine until the result:",
        `  ostrakon mirror ${asArgument(publicLink)} FOLDER`,
      ],
      await nextStep(desk, status),
    );
  });
