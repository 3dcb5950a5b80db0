/** Several elections of one team, with an office that is only a signer. */
import { cardOf } from "@ostrakon/guardian";
import { isCeremonyMessage, newSigningKey } from "@ostrakon/protocol";
import { attendInTurn } from "@ostrakon/simulation";
import { linesOfBoard } from "./election.js";
import { guardianInMemory, joinElection, playOfficer } from "./guardians.js";

/** A team's key, and what else its guardians' keys are made for. */
export const newTeam = ({ context }) => ({
  key: newSigningKey(context.random),
  keys: 2,
  expires: "2999-06-01T00:00:00.000Z",
});

/** The first election of a new team of three, after the ceremony. `next` makes another, with the ceremony copied to it. */
export async function foundTeam(stage, given) {
  const team = newTeam(stage);
  const draft = { ...given, guardians: { count: 3, quorum: 2 } };
  const officer = await playOfficer(stage, draft, {}, team);
  const guardians = [];
  for (const name of ["Ada", "Bo", "Cy"])
    guardians.push(guardianInMemory(stage, await joinElection(stage, officer, name)));
  const cards = guardians.map(({ identity }) => cardOf(identity));
  await officer.appoint(cards);
  await attendInTurn(guardians);

  async function next(changes = {}) {
    const later = await playOfficer(stage, { ...draft, ...changes }, {}, team);
    await later.appoint(cards);
    for (const line of await linesOfBoard(stage, { election: officer })) {
      const { kind, body, signature } = JSON.parse(line);
      if (isCeremonyMessage(kind)) await stage.box.send(later.manifest, { kind, body, signature });
    }
    const election = later.manifest.id;
    return {
      officer: later,
      guardians: guardians.map((own) => ({ attend: (visit) => own.attend({ election, ...visit }) })),
    };
  }
  return { team, draft, officer, guardians, next };
}
