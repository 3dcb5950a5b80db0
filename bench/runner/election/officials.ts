/** The office and the one guardian of a benchmark's election. */
import { chunks, type Context } from "@ostrakon/crypto-lib";
import { guardianStep, type GuardianSecrets } from "@ostrakon/guardian";
import { demandAccepted, readElectionFile } from "@ostrakon/office";
import * as protocol from "@ostrakon/protocol";
import type { Election, OfficeKind, SigningKey } from "@ostrakon/protocol";
import type { BoxPort } from "@ostrakon/transport";
import { demandCorrect } from "../../src/suites/suite.js";

export const OPTIONS = ["a", "b", "c", "d", "e"];

/** With these, the election can go on from any copy of its database. */
export interface Officials {
  readonly election: Election;
  readonly office: SigningKey;
  readonly guardian: GuardianSecrets;
}

type Reading = Parameters<Parameters<protocol.Board["fromBallots"]>[0]>;

class TimedBoard extends protocol.Board {
  /** Downloading the board again, and multiplying its ballots together. */
  summingMs = 0;

  override async fromBallots<T>(read: (...args: Reading) => Promise<T>): Promise<T> {
    const began = performance.now();
    const sums = await super.fromBallots(read);
    this.summingMs += performance.now() - began;
    return sums;
  }
}

/** Follows the board without checking proofs. That would double the run, and `ostrakon verify` checks them afterwards. */
function attend(context: Context, box: BoxPort, first: protocol.Message, office: SigningKey, secrets: GuardianSecrets) {
  const source = box.board(protocol.parseManifest(first.body).id);
  const board = new TimedBoard(context.engine, source, first);
  const { setup } = board.state;

  async function catchUp(): Promise<void> {
    for await (const line of source(board.length)) {
      const entry = JSON.parse(line) as protocol.Entry;
      board.replay(entry, protocol.receiptOf(entry));
    }
  }
  /** The office's message, and then all that the guardian has to say. */
  async function say(kind: OfficeKind, body: object): Promise<void> {
    await catchUp();
    const sequence = board.state.officeMessages + 1;
    for (
      let messages: readonly protocol.Message[] = [protocol.signMessage(setup, office, kind, { ...body, sequence })];
      ;
    ) {
      for (const message of messages) demandAccepted(await box.send(setup.manifest, message));
      await catchUp();
      const step = await guardianStep(context, board, secrets);
      if (!step) return;
      ({ messages, secrets } = step);
    }
  }
  return { board, say, secrets: () => secrets };
}

function draftIn(group: string | undefined): object {
  const file = {
    title: "Benchmark",
    timezone: "UTC",
    opens: "2020-01-01 09:00",
    closes: "2100-01-01 09:00",
    group,
    guardians: { count: 1, quorum: 1 },
    contests: [{ id: "q", title: "Which one?", options: OPTIONS.map((id) => ({ id, name: id })) }],
  };
  const result = readElectionFile(Buffer.from(JSON.stringify(file)));
  if ("draft" in result) return result.draft;
  throw new Error(result.problems[0].message);
}

export interface Plan {
  /** The default group if there is none. */
  readonly group?: string;
  readonly voters: readonly SigningKey[];
  readonly operatorToken: string;
}

export async function openElection(context: Context, box: BoxPort, plan: Plan): Promise<Officials> {
  const [office, key] = [protocol.newSigningKey(context.random), protocol.newSigningKey(context.random)];
  const keys = { office: office.public, box: await box.key() };
  const id = Buffer.from(context.random.bytes(16)).toString("hex");
  const manifest = protocol.parseManifest({ ...draftIn(plan.group), format: protocol.FORMAT, id, keys, trial: true });
  const first = protocol.signMessage(protocol.setUp(manifest), office, "manifest", manifest);
  demandAccepted(await box.create(first, plan.operatorToken));
  const { board, say, secrets } = attend(context, box, first, office, { key });
  await say("guardians", { keys: [key.public], names: ["Simulated guardian"] });
  const { election } = board.state;
  if (!election) throw new Error("The key ceremony ended without a key.");
  const roll = plan.voters.map((voter) => ({
    credential: { kind: "code", key: voter.public },
    weight: 1,
    group: "all",
  }));
  for (const added of chunks(roll, protocol.MAX_ROLL_CHANGES)) await say("roll", { added, replaced: [] });
  await say("open", { fingerprint: protocol.fingerprintOf(election) });
  return { election, office, guardian: secrets() };
}

/** Closes and decrypts. Resolves to the time that the guardian took to sum the ballots. */
export async function tally(
  context: Context,
  box: BoxPort,
  { election, office, guardian }: Officials,
): Promise<number> {
  const first = protocol.signMessage(election, office, "manifest", election.manifest);
  const { board, say } = attend(context, box, first, office, guardian);
  await say("close", {});
  await say("round", { board: board.state.closedBoard, quorum: [1] });
  demandCorrect(board.state.phase === "counted" && board.summingMs > 0);
  return board.summingMs;
}
