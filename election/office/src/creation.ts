/** Putting an election onto a ballot box, and making its office's folder. */
import type { Random } from "@ostrakon/prng";
import { traitsOf } from "@ostrakon/protocol";
import { demandClocksAgree } from "./clocks.js";
import { loadContext, type Environment, type OfficeContext, type StoredElection } from "./context.js";
import { isSameTeam } from "./drafts.js";
import { readEarlierOffice, type EarlierOffice } from "./earlier-office.js";
import { inGroupOfTeam } from "./election-file/default-group.js";
import type { Draft } from "./election-file/draft.js";
import { findWarnings } from "./election-file/warnings.js";
import { OfficeError, zoned } from "./office-error.js";
import { newSheetSeed } from "./return-codes/sheet-seed.js";
import { parseServerUrl } from "./server-url.js";
import { OfficeSigner } from "./signer.js";
import { prepareMessage } from "./stage.js";
import { withStore } from "./storage/folder.js";
import { ELECTION_SETTING } from "./storage/schema.js";
import { demandTeamServes, takeOverTeam, takeOverVoters, TAKING_OVER } from "./taking-over.js";
import { newTeam } from "./team.js";

export interface Server {
  /** The server's address as voters reach it. */
  readonly url: string;
  /** The token of the server's operator. */
  readonly token: string;
}

export interface CreateOptions {
  /** The source of the election's id and of the office's seed. */
  readonly random: Random;
  readonly box: Server;
  /** For an election with return codes, and for no other. */
  readonly codeService?: Server;
  /** Marks the election as a trial, for all to see. */
  readonly trial?: boolean;
  /** The folder of an earlier election, whose team and voters this one takes. Its code service is the default. */
  readonly like?: string;
  /** The file names no group, so the election takes that of the earlier team. */
  readonly isGroupDefault?: boolean;
}

export function demandUsableDraft({ now }: Environment, draft: Draft): void {
  if (new Date(draft.closes) <= now())
    throw new OfficeError("closing-time-passed", { closes: zoned(draft, draft.closes), isFixed: false });
}

function serviceOf({ manifest, codeServiceToken: token }: EarlierOffice): Server | undefined {
  return manifest.codeService && token !== undefined ? { url: manifest.codeService.url, token } : undefined;
}

async function takeOver(context: OfficeContext, earlier: EarlierOffice): Promise<void> {
  await prepareMessage(context);
  await takeOverTeam(context, earlier);
  await takeOverVoters(context, earlier);
  await context.store.writeSetting(TAKING_OVER, null);
}

export async function createElection(environment: Environment, written: Draft, options: CreateOptions): Promise<void> {
  const { folder, transport, now, warn } = environment;
  const { random, box, like, trial = false } = options;
  const { hasReturnCodes } = traitsOf(written);
  demandUsableDraft(environment, written);
  const earlier = like === undefined ? undefined : await readEarlierOffice(environment, like);
  const draft = earlier && options.isGroupDefault ? inGroupOfTeam(earlier.manifest, written) : written;
  if (earlier) demandTeamServes(earlier, draft, trial);
  const service = options.codeService ?? (earlier && hasReturnCodes ? serviceOf(earlier) : undefined);
  if (hasReturnCodes !== (service !== undefined)) throw new OfficeError("code-service-mismatch");
  const boxUrl = parseServerUrl("box", box.url, trial);
  const url = service && parseServerUrl("code-service", service.url, trial);
  const codeService = url ? { url, client: transport.codeService(url, service.token) } : undefined;
  for (const warning of await findWarnings(draft, now())) warn(warning);

  await withStore(
    environment,
    "board",
    async (store) => {
      if (await store.readSetting(ELECTION_SETTING)) {
        const context =
          earlier && (await store.readSetting(TAKING_OVER)) ? await loadContext(environment, store) : undefined;
        if (!earlier || !context || !isSameTeam(context.manifest, earlier.manifest))
          throw new OfficeError("folder-in-use", { folder });
        return takeOver(context, earlier);
      }
      const clock = await transport.upkeep(boxUrl).clock();
      if (clock) demandClocksAgree({ now, manifest: draft }, { now: clock });
      const team = earlier?.team ?? newTeam(random, draft, now());
      const settings = { random, operatorToken: box.token, trial, codeService, team };
      const signer = await OfficeSigner.create(transport.box(boxUrl), draft, settings);
      // A draft may turn to return codes, and a backup from before that must still have every sheet.
      const { manifest, seed, sheetSeed = newSheetSeed(random) } = signer;
      const stored: StoredElection = { manifest, seed, sheetSeed, team, boxUrl, codeServiceToken: service?.token };
      await store.writeSetting(TAKING_OVER, like ?? null);
      await store.writeSetting(ELECTION_SETTING, stored);
      if (earlier) await takeOver(await loadContext(environment, store), earlier);
    },
    { create: true },
  );
}
