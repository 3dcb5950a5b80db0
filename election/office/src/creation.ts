/** Putting an election onto a ballot box, and making its office's folder. */
import type { Random } from "@ostrakon/prng";
import { traitsOf } from "@ostrakon/protocol";
import { demandClocksAgree } from "./clocks.js";
import { ELECTION_SETTING, type Environment, type StoredElection } from "./context.js";
import type { Draft } from "./election-file/draft.js";
import { findWarnings } from "./election-file/warnings.js";
import { OfficeError, zoned } from "./office-error.js";
import { parseServerUrl } from "./server-url.js";
import { OfficeSigner } from "./signer.js";
import { withStore } from "./storage/folder.js";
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
}

export async function createElection(environment: Environment, draft: Draft, options: CreateOptions): Promise<void> {
  const { folder, transport, now, warn } = environment;
  const { random, box, codeService: service, trial = false } = options;
  if (new Date(draft.closes) <= now())
    throw new OfficeError("closing-time-passed", { closes: zoned(draft, draft.closes) });
  if (traitsOf(draft).hasReturnCodes !== (service !== undefined)) throw new OfficeError("code-service-mismatch");
  const boxUrl = parseServerUrl("box", box.url, trial);
  const url = service && parseServerUrl("code-service", service.url, trial);
  const codeService = url ? { url, client: transport.codeService(url, service.token) } : undefined;
  for (const warning of await findWarnings(draft, now())) warn(warning);

  await withStore(
    environment,
    "board",
    async (store) => {
      if (await store.readSetting(ELECTION_SETTING)) throw new OfficeError("folder-in-use", { folder });
      const clock = await transport.upkeep(boxUrl).clock();
      if (clock) demandClocksAgree({ now, manifest: draft }, { now: clock });
      const team = newTeam(random, draft, now());
      const settings = { random, operatorToken: box.token, trial, codeService, team };
      const { manifest, seed, sheetSeed } = await OfficeSigner.create(transport.box(boxUrl), draft, settings);
      const stored: StoredElection = { manifest, seed, sheetSeed, team, boxUrl, codeServiceToken: service?.token };
      await store.writeSetting(ELECTION_SETTING, stored);
    },
    { create: true },
  );
}
