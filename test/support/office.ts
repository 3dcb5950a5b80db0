/** An office folder against a test's box, with guardians and voters played by the test. */
import { join } from "node:path";
import { range } from "@ostrakon/crypto-lib";
import { readBuild } from "@ostrakon/observer";
import { Office, readVoter } from "@ostrakon/office";
import { Auditor, checkElection, credentialOf, newSigningKey, prepareBallot, readLink } from "@ostrakon/protocol";
import { httpTransport } from "@ostrakon/transport/http";
import { withContext } from "../../election/office/dist/context.js";
import { root, scratchFolder } from "./command.js";
import { guardianStep } from "./guardians.js";

export const listOf = (...people) =>
  people.map((person) => {
    const fields = typeof person === "string" ? { id: person, email: `${person}@example.org` } : person;
    return { ...readVoter({ group: "all", ...fields }).voter, extra: fields.extra ?? {} };
  });

/** Casts a ballot from a voting link, as the booth would, and gives the box's answer. */
export async function castWith({ context, box }, link, choices) {
  const { electionId, code, fingerprint } = readLink(link);
  const election = await checkElection(context.engine, await box.status(electionId), fingerprint);
  const key = credentialOf(electionId, code);
  const { group = "all", tracker = null } = (await box.voter(electionId, key.public)) ?? {};
  const prepared = await prepareBallot(context, election, { key, group });
  return box.send(election.manifest, await prepared.seal(choices, tracker));
}

/** For `rejects.toMatchObject`: a failure of the office with this code. */
export const problem = (code, params = {}) => ({ problem: { code, params } });

let folders = 0;

/** A name for an office's folder. A stage in memory gets a scratch folder for it, which goes when the stage stops. */
export function newFolder(stage) {
  if (!stage.folder) {
    const [{ path, remove }, { stop }] = [scratchFolder(), stage];
    Object.assign(stage, { folder: path, stop: () => stop().then(remove) });
  }
  return join(stage.folder, `office-${++folders}`);
}

/** The `office` service on a folder, with a `clock` that the test can move, and all its `warnings` so far. */
export function officerAt(stage, folder) {
  const [warnings, clock] = [[], { aheadMs: 0 }];
  const options = {
    folder,
    transport: stage.transport ?? httpTransport(fetch),
    getEngine: () => stage.context.engine,
    now: () => new Date(Date.now() + clock.aheadMs),
  };
  const warn = (warning) => warnings.push(warning);
  const office = new Office({ ...options, onWarning: warn });
  const environment = { ...options, warn, progress: () => () => undefined };
  return {
    office,
    folder,
    clock,
    warnings,
    /** Goes round the service's rules: `work` gets the folder's `signer`, which signs anything, and its `store`. */
    at: (work) => withContext(environment, "board", (context) => work({ ...context, office: context.signer })),
    /** What has become of each voter's code, in the order of the list. */
    standings: async () => (await office.codeStatus()).voters.map(({ standing }) => standing),
    /** The voting links, by voter id. Without `voters`, those that are withheld are left out. */
    async links(voters) {
      const revealed = await office.revealCodes({ all: true, voters });
      return Object.fromEntries(revealed.voters.map(({ id, link }) => [id, link]));
    },
  };
}

/**
 * Up to the end of the key ceremony. `url` may be a proxy for the box. The hours are those of the opening and the close.
 * A draft with `trial: true` gives a trial election, which is quicker to open, and needs no box that serves pages.
 */
export async function foundOffice(stage, { trial, ...draft }, url = stage.url, hoursFromNow = [-1, 24]) {
  const { context, box, operatorToken, codeService, codeToken } = stage;
  const [opens, closes] = hoursFromNow.map((hours) => new Date(Date.now() + hours * 3_600_000).toISOString());
  const officer = officerAt(stage, newFolder(stage));
  const { id } = await officer.office.create(
    { ...draft, opens, closes },
    {
      trial,
      random: context.random,
      box: { url, token: operatorToken },
      codeService: draft.scheme === "return-codes" ? { url: codeService.url, token: codeToken } : undefined,
    },
  );
  const { manifest } = await box.status(id);
  const secrets = range(draft.guardians.count).map(() => ({ key: newSigningKey(context.random) }));
  await officer.office.appointGuardians(secrets.map(({ key }, i) => ({ key: key.public, name: `Volunteer ${i + 1}` })));
  const auditor = new Auditor(context.engine, box.board(manifest.id));
  async function attend(guardians = secrets.map((_, i) => i + 1)) {
    let spoke = false;
    for (const i of guardians.map((guardian) => guardian - 1)) {
      const step = await guardianStep(context, await auditor.catchUp(), secrets[i]);
      secrets[i] = step?.secrets ?? secrets[i];
      for (const message of step?.messages ?? []) spoke = (await box.send(manifest, message)).accepted;
    }
    if (spoke) await attend(guardians);
  }
  await attend();
  return { ...officer, manifest, attend };
}

export async function openOffice(stage, draft, voters, url, hoursFromNow) {
  const officer = await foundOffice(stage, draft, url, hoursFromNow);
  await officer.office.importVoters({ voters });
  await officer.office.open({ pages: draft.trial ? undefined : readBuild(join(root, "client/dist")) });
  return officer;
}
