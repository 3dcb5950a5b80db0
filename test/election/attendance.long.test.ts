import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, describe, expect, test } from "vitest";
import { cardOf, guardianStep, invitationIn } from "@ostrakon/guardian";
import { Auditor, digestOf, signMessage } from "@ostrakon/protocol";
import { signingKeyOf } from "../../election/guardian/dist/identity.js";
import { openNotes } from "../../election/guardian/dist/notes.js";
import { exampleDraft, linesOfBoard, shuffledDraft, sourceOf, startStageWithCodes } from "../support/election.js";
import { boxKeyOf, rechain } from "../support/forgery.js";
import { guardianInMemory, playOfficer, showing } from "../support/guardians.js";

const stage = await startStageWithCodes("attendance");
afterAll(() => stage.stop());
const { context } = stage;
const VOTES = [{ board: ["bo"] }, { board: ["ada", "bo"] }];
const COUNTED = { valid: true, counts: { board: { ada: 1, bo: 2, cy: 0 } } };

/** Three guardians with their notes in memory, after the key ceremony. */
async function convene(draft = exampleDraft({ group: "electionguard3072" })) {
  const officer = await playOfficer(stage, draft);
  const invitation = await invitationIn(officer.link, fetch);
  const guardians = ["Ada", "Bo", "Cy"].map((name) => guardianInMemory(stage, invitation, name));
  await officer.appoint(guardians.map(({ identity }) => cardOf(identity)));
  await inTurns(guardians, 3);
  return { officer, guardians };
}

async function inTurns(guardians, times) {
  for (let i = 0; i < times; i++) for (const guardian of guardians) await guardian.attend();
}

async function closed(draft) {
  const { officer, guardians } = await convene(draft);
  await officer.vote(VOTES);
  await officer.close();
  await inTurns(guardians, 1);
  return { officer, guardians };
}

const onPost = (answer) => (url, init) => (init.method === "POST" ? answer(url, init) : fetch(url, init));

test("the review tells of changes to the roll, small groups and an early close, and a no signs nothing", async () => {
  const voterGroups = [
    { id: "all", contests: ["statutes", "board"] },
    { id: "guests", contests: ["statutes"] },
  ];
  const { officer, guardians } = await convene(exampleDraft({ group: "electionguard3072", voterGroups }));
  await officer.vote(VOTES);
  await officer.vote([{}, {}, {}], "guests");
  const hash = await officer.close();
  expect(await guardians[0].attend({ approve: async () => false })).toMatchObject({ stage: "unapproved" });
  expect((await officer.audit()).state.attested.size).toBe(0);
  expect((await guardians[0].attend()).next).toContain("Waiting for Bo and Cy.");
  await guardians[0].attend();
  expect(guardians[0].reviews).toEqual([
    {
      hash,
      facts: expect.arrayContaining([
        ["Turnout", "5 of 5 voters"],
        ["Group guests", "3 of 3 voters"],
        ["Voters added after opening", "3"],
      ]),
      warnings: [
        expect.stringContaining("Only 2 voted in the group all"),
        expect.stringContaining("closed early"),
        expect.stringContaining("stop unless this is the same hash"),
      ],
    },
  ]);
});

test("nothing is sent before its notes are stored, and lost nonces call for a new round", async () => {
  const { officer, guardians } = await closed();
  const [ada, bo] = guardians;
  await officer.beginRound([1, 2]);
  const write = async (text) => {
    if (openNotes(ada.identity, text).round) throw new Error("The disk is full.");
  };
  await expect(ada.attend({ notebook: { read: async () => ada.notes, write } })).rejects.toThrow("The disk is full.");
  expect((await officer.audit()).state.tally.round.commitments.size).toBe(0);

  await inTurns([ada, bo], 1);
  ada.notes = "damaged";
  expect(await ada.attend()).toMatchObject({ stage: "needs-round", warnings: [expect.stringContaining("no notes")] });
  expect(ada.reviews).toHaveLength(2);
  await officer.beginRound([1, 2]);
  await inTurns([ada, bo], 3);
  expect(await officer.verdict()).toMatchObject(COUNTED);
});

describe("a box that misbehaves", async () => {
  const { officer, guardians } = await convene();
  const [ada, bo, cy] = guardians;
  await officer.vote(VOTES);
  await ada.attend();
  await officer.close();
  const lines = await linesOfBoard(stage, { election: officer });
  const withoutBallot = rechain(lines, boxKeyOf(stage), (all) => all.splice(-2, 1));

  test.for([
    ["a login page", (response) => response.setHeader("content-type", "text/html").end("<p>Log in"), "a web page"],
    ["a redirection", (response) => response.writeHead(302, { location: "/login" }).end(), "a redirection"],
    ["other JSON", (response) => response.end('{"ok":true}'), "the wrong kind", "other than the board"],
  ])("is not believed when it answers with %s", async ([, answer, cause, boardCause = cause]) => {
    const server = createServer((_, response) => answer(response));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const divert = (_, init) => fetch(`http://127.0.0.1:${server.address().port}`, init);
    const news = [];
    await expect(bo.attend({ fetcher: onPost(divert), wait: true, onNews: (text) => news.push(text) })).rejects.toThrow(
      cause,
    );
    const forBoard = (url, init) => (url.includes("/board?") ? divert(url, init) : fetch(url, init));
    await expect(cy.attend({ fetcher: forBoard })).rejects.toThrow(boardCause);
    server.close().closeAllConnections();
    expect(news).toEqual([]);
  });

  test("is found out when it takes back a ballot that a guardian has seen", async () => {
    const report = await ada.attend({ fetcher: showing(withoutBallot), approve: async () => false });
    expect(report.warnings).toEqual([expect.stringContaining("taken back entries")]);
  });

  test("gets nothing for another closed board than the one that was agreed to", async () => {
    await expect(bo.attend({ fetcher: showing(withoutBallot) })).rejects.toThrow("not the closed board");
  });

  test("is not believed when it gives a receipt and hides the entry", async () => {
    await expect(cy.attend({ fetcher: showing(lines) })).rejects.toThrow("does not show it on the board");
  });

  test("cannot pass other entries off as those whose proofs were checked", async () => {
    const board = await new Auditor(context.engine, sourceOf(lines)).catchUp();
    const verified = { position: board.length - 1, hash: board.hash };
    const idle = { threads: 1 };
    expect((await new Auditor(idle, sourceOf(lines), { verified }).catchUp()).hash).toBe(board.hash);
    const swapped = rechain(lines, boxKeyOf(stage), (all) => (all.at(-1).time = "2998-01-01T00:00:00.000Z"));
    for (const other of [swapped, lines.slice(0, -1)]) {
      await expect(new Auditor(idle, sourceOf(other), { verified }).catchUp()).rejects.toThrow("no longer holds");
    }
  });
});

test("with return codes, a shuffle outlasts an interruption, a slow box and a broken download", async () => {
  const { officer, guardians } = await closed(shuffledDraft("return-codes"));
  const [, bo, cy] = guardians;
  await officer.beginRound([2, 3]);
  const [key, board] = [signingKeyOf(bo.identity), await officer.audit()];
  const [{ body }] = (await guardianStep(context, board, { key })).messages;
  const firstPart = signMessage(board.state.setup, key, "shuffle", {
    ...body,
    rows: body.rows.slice(0, 1),
    proof: undefined,
  });
  expect(await stage.box.send(officer.manifest, firstPart)).toMatchObject({ accepted: true });

  const sent = [];
  const slow = onPost(async (url, init) => {
    const answer = await fetch(url, init);
    return sent.push(digestOf(init.body)) > 5
      ? answer
      : new Response("", { status: 504, headers: { "retry-after": "0.01" } });
  });
  expect((await bo.attend({ fetcher: slow })).next).toBe("Waiting for Cy.");
  expect(sent).toEqual(Array(6).fill(sent[0]));

  let broken = false;
  async function breaksOnce(url, init) {
    const answer = await fetch(url, init);
    if (broken || !url.includes("/board?")) return answer;
    broken = true;
    const start = (await answer.text()).slice(0, -100);
    return new Response(
      ReadableStream.from(
        (async function* () {
          yield Buffer.from(start);
          throw new TypeError("terminated");
        })(),
      ),
      { headers: answer.headers },
    );
  }
  await cy.attend({ fetcher: breaksOnce });
  expect(await bo.attend()).toMatchObject({ stage: "counted" });
  expect(cy.tasks).toEqual(
    expect.arrayContaining([
      "Checking the board",
      expect.stringContaining("Checking the shuffle"),
      "Shuffling",
      "Decrypting",
    ]),
  );
  expect(await officer.verdict()).toMatchObject(COUNTED);
});
