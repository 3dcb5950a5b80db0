import { expect } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { Office } from "@ostrakon/office";
import { Auditor, credentialOf, fingerprintOf, guardianStep, newSigningKey } from "@ostrakon/protocol";
import { newVotingCode, prepareBallot, signMessage, verifyRecord } from "@ostrakon/protocol";

/** An election whose guardians the test moves one step at a time. Each step starts from stored JSON and a fresh audit. */
export async function foundElection({ context, box, operatorToken }, given) {
  const { engine, random } = context;
  const draft = { ...given, opens: new Date(0).toISOString(), closes: "2999-01-01T00:00:00.000Z" };
  const { count } = draft.guardians;
  const office = await Office.found(box, draft, { random, operatorToken, trial: true });
  const { manifest } = office;
  const secrets = Object.fromEntries(range(count).map((i) => [i + 1, { key: newSigningKey(random) }]));
  await office.say("guardians", { keys: Object.values(secrets).map(({ key }) => key.public) });
  const audit = () => new Auditor(engine, box.board(manifest.id)).catchUp();

  async function step(guardian, cheat) {
    const board = await audit();
    const next = await guardianStep(context, board, secrets[guardian]);
    secrets[guardian] = JSON.parse(JSON.stringify(next.secrets));
    const [{ kind, body }] = next.messages;
    await cheat?.(body, board);
    return box.send(manifest, signMessage(board.state.setup, secrets[guardian].key, kind, body));
  }

  async function turns(guardians, times) {
    for (const guardian of range(times).flatMap(() => guardians))
      expect(await step(guardian)).toMatchObject({ accepted: true });
  }

  async function voteAndClose(votes = [{ board: ["bo"] }]) {
    const everyone = range(count).map((i) => i + 1);
    await turns(everyone, 3);
    const { election } = (await audit()).state;
    const voters = votes.map(() => ({ code: newVotingCode(random), weight: 1, group: "all" }));
    await office.enrol(election, voters);
    await office.say("open", { fingerprint: fingerprintOf(election) });
    for (const [i, { code, group }] of voters.entries()) {
      const prepared = await prepareBallot(context, election, { key: credentialOf(manifest.id, code), group });
      await box.send(manifest, await prepared.seal(votes[i], null));
    }
    await office.say("close", {});
    await turns(everyone, 1);
  }

  const verdict = () => verifyRecord(engine, box.board(manifest.id));
  return { office, secrets, audit, step, turns, voteAndClose, verdict };
}
