/** A box shows a guardian one board and publishes another, so that the honest guardian's proof would fail. */
import { afterAll, beforeAll, expect, test } from "vitest";
import { linesOfBoard, sourceOf, startMemoryStage } from "../support/election.js";
import { rechain, verifyWithMessage } from "../support/forgery.js";
import { foundElection, guardianStep } from "../support/guardians.js";
import { smallDraft } from "../support/voters.js";

let stage;
beforeAll(async () => (stage = await startMemoryStage("framing")));
afterAll(() => stage.stop());

const OTHER_BOARD = /Guardian 2 was shown another board than this one\.$/;

test.each([
  ["shuffle", 2, "mixed", [1, 2], "out-of-turn", /does not build on the contest's latest one\.$/],
  ["shuffle", 1, "mixed", [1, 2], "broken-chain", OTHER_BOARD],
  ["commitment", 1, "homomorphic", [1, 2, 2], "broken-chain", OTHER_BOARD],
])(
  "a box that swaps one guardian's %s for another of hers in format %i cannot blame the next guardian",
  async (kind, format, scheme, turns, reason, words) => {
    const { context } = stage;
    const draft = smallDraft(scheme, { format, guardians: { count: 2, quorum: 2 } });
    const { office, secrets, audit, step, voteAndClose } = await foundElection(stage, draft);
    await voteAndClose();
    if (format === 1) await office.beginRound([1, 2]);
    const [withheld] = (await guardianStep(context, await audit(), secrets[1])).messages;
    for (const guardian of turns) expect(await step(guardian)).toMatchObject({ accepted: true });
    const lines = await linesOfBoard(stage, { election: office });
    const forged = rechain(lines, stage.boxKey, (entries) =>
      Object.assign(
        entries.find((entry) => entry.kind === kind),
        withheld,
      ),
    );
    expect(await verifyWithMessage(context.engine, sourceOf(forged))).toMatchObject({
      entry: lines.length - 1,
      reason,
      message: expect.stringMatching(words),
    });
  },
);
