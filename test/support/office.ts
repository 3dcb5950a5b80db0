/** An officer's folder against a real box, with guardians and voters played by the test. */
import { join } from "node:path";
import { range } from "@ostrakon/crypto-lib";
import { guardianStep } from "@ostrakon/guardian";
import { atDesk, createDesk, importVoters, membersOf, openElection, papersOf, readVoter } from "@ostrakon/office";
import { Auditor, checkElection, credentialOf, newSigningKey, prepareBallot, readLink } from "@ostrakon/protocol";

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

let folders = 0;
export const newFolder = (stage) => join(stage.folder, `office-${++folders}`);

export function officerAt(stage, folder) {
  const warnings = [];
  const report = {
    progress: () => ({ update: () => undefined, end: () => undefined }),
    warn: (text) => warnings.push(text),
  };
  const at = (work, lock = "board") => atDesk(folder, { lock, report }, work);
  return {
    folder,
    warnings,
    at,
    members: () => at(membersOf),
    /** By voter id. */
    links: () =>
      at(async (desk) => {
        const papers = papersOf(desk);
        const members = await membersOf(desk);
        return Object.fromEntries(
          members.map((member) => [member.listed.id, papers.link(papers.sheetOf(member).votingCode)]),
        );
      }),
  };
}

/** Up to the end of the key ceremony. `url` may be a proxy for the box. The hours are those of the opening and the close. */
export async function foundOffice(stage, given, url = stage.url, hoursFromNow = [-1, 24]) {
  const { context, box, operatorToken, codeService, codeToken } = stage;
  const [opens, closes] = hoursFromNow.map((hours) => new Date(Date.now() + hours * 3_600_000).toISOString());
  const folder = newFolder(stage);
  const { manifest } = await createDesk(
    folder,
    { ...given, opens, closes },
    {
      random: context.random,
      box: { url, token: operatorToken },
      codeService: codeService && { url: codeService.url, token: codeToken },
    },
  );
  const officer = officerAt(stage, folder);
  const secrets = range(given.guardians.count).map(() => ({ key: newSigningKey(context.random) }));
  await officer.at(({ office }) =>
    office.appoint(secrets.map(({ key }, i) => ({ key: key.public, name: `Volunteer ${i + 1}` }))),
  );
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
  await officer.at((desk) => importVoters(stage.context, desk, voters));
  await officer.at((desk) => openElection(stage.context, desk));
  return officer;
}
