import { afterAll, expect, test } from "vitest";
import { ballotOf, contestOf, linesOfBoard, startMemoryStage } from "../support/election.js";
import { holdCeremony } from "../support/guardians.js";
import { smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("count in parts");
afterAll(() => stage.stop());

test("a decryption that fills two messages counts, and its guardian hears of it once, at the end", async () => {
  // One message holds 512 factors in this group.
  const ballot = ballotOf(contestOf("a", 257, 0, 1), contestOf("b", 256, 0, 1));
  const draft = smallDraft("homomorphic", { group: "electionguard4096", ...ballot });
  const { officer, guardians } = await holdCeremony(stage, draft, ["Ada"]);
  await officer.vote([{ a: ["a0"], b: ["b255"] }]);
  await officer.close();
  const news = [];
  const { result } = await guardians[0].attend({ onNews: ({ code }) => news.push(code) });
  const kinds = (await linesOfBoard(stage, { election: officer })).map((line) => JSON.parse(line).kind);
  expect(kinds.slice(-4)).toEqual(["attestation", "decryption", "decryption", "result"]);
  expect(news).toEqual(["sent-attestation", "sent-decryption"]);
  expect(result.counts).toMatchObject({ a: { a0: 1, a256: 0 }, b: { b254: 0, b255: 1 } });
});
