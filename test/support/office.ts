/** An office folder against a test's box, with guardians and voters played by the test. */
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { readBuild } from "@ostrakon/observer";
import { Office, readVoter } from "@ostrakon/office";
import { checkElection, credentialOf, prepareBallot, readLink } from "@ostrakon/protocol";
import { SimulatedElection } from "@ostrakon/simulation";
import { collectMembers } from "../../election/office/dist/members.js";
import { ostrakonInProcess, root } from "./command.js";
import { exampleDraft } from "./election.js";
import { backDoorTo, officesFolder, setupOf } from "./simulation.js";

export const listOf = (...people) =>
  people.map((person) => {
    const fields = typeof person === "string" ? { id: person, email: `${person}@example.org` } : person;
    return { ...readVoter({ group: "all", ...fields }).voter, extra: fields.extra ?? {} };
  });

/** Casts a ballot from a voting link, as the booth would, and gives the box's answer, with the `ticket` for any return codes. */
export async function castWith({ context, box }, link, choices) {
  const { electionId, code, fingerprint } = readLink(link);
  const election = await checkElection(context.engine, await box.status(electionId), fingerprint);
  const key = credentialOf(electionId, code);
  const { group = "all", tracker = null } = (await box.voter(electionId, key.public)) ?? {};
  const prepared = await prepareBallot(context, election, { key, group });
  const outcome = await box.send(election.manifest, await prepared.seal(choices, tracker));
  const ticket = prepared.ticket();
  return ticket ? { ...outcome, ticket } : outcome;
}

/** For `rejects.toMatchObject`: a failure of the office with this code. */
export const problem = (code, params = {}) => ({ problem: { code, params } });

export const newFolder = () => join(officesFolder(), `office-${randomUUID()}`);

/** The `office` service on a folder, with a `clock` that the test can move, and all its `warnings` so far. */
export function officerAt(stage, folder) {
  const [warnings, clock] = [[], { aheadMs: 0 }];
  const now = () => new Date(Date.now() + clock.aheadMs);
  const { context, transport } = setupOf(stage);
  const onWarning = (warning) => warnings.push(warning);
  const office = new Office({ folder, transport, now, onWarning, getEngine: () => context.engine });
  const at = backDoorTo(stage, folder, now);
  return {
    office,
    folder,
    clock,
    warnings,
    at,
    /** Those who have not been removed, as the office's steps see them. */
    members: async () => [...(await at((context) => collectMembers(context, (member) => member)))],
    /** What has become of each voter's code, in the order of the list. */
    standings: async () => Array.from((await office.codeStatus()).voters, ({ standing }) => standing),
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
  const [opens, closes] = hoursFromNow.map((hours) => new Date(Date.now() + hours * 3_600_000).toISOString());
  const simulated = await SimulatedElection.create(
    setupOf(stage, url),
    { ...draft, opens, closes },
    { trial: Boolean(trial) },
  );
  const { folder, manifest } = simulated;
  return { ...officerAt(stage, folder), manifest, attend: (guardians) => simulated.attend(guardians) };
}

export async function openOffice(stage, draft, voters, url, hoursFromNow) {
  const officer = await foundOffice(stage, draft, url, hoursFromNow);
  await officer.office.importVoters({ voters });
  await officer.office.open({ pages: draft.trial ? undefined : readBuild(join(root, "client/dist")) });
  return officer;
}

/** Runs `ostrakon` in this process as if somebody sat at a terminal, and typed `answer` at its question. */
export async function answering(answer, args, env, cwd) {
  const original = Object.getOwnPropertyDescriptor(process, "stdin");
  const keyboard = Object.assign(new PassThrough(), { isTTY: true });
  keyboard.write(`${answer}\n`);
  Object.defineProperty(process, "stdin", { value: keyboard, configurable: true });
  try {
    return await ostrakonInProcess(args, env, cwd);
  } finally {
    Object.defineProperty(process, "stdin", original);
  }
}

/** The example's contests, with `statutes` as a yes-no motion. */
export function contestsWithMotion() {
  const [statutes, board] = exampleDraft().contests;
  return [{ ...statutes, type: "yes-no", choose: { min: 1, max: 1 } }, board];
}
