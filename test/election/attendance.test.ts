/** A guardian's auditor and key holder together, against a box that may misbehave. */
import { afterAll, describe, expect, test } from "vitest";
import { createMemoryNotes, openNotes, signingKeyOf } from "@ostrakon/guardian";
import { describe as inWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { Auditor, signMessage } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { attendInTurn } from "@ostrakon/simulation";
import { linesOfBoard, sourceOf, startMemoryStage } from "../support/election.js";
import { closedAgain, rechain } from "../support/forgery.js";
import { guardianStep, holdCeremony, showing } from "../support/guardians.js";
import { quickDraft, smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("attendance", { codes: true });
afterAll(() => stage.stop());
const { context, fetch } = stage;
const { boxKey } = stage;
const VOTES = [{ board: ["bo"] }, { board: ["ada", "bo"] }];
const COUNTED = { valid: true, counts: { board: { ada: 1, bo: 2 } } };

const onPost = (answer) => (url, init) => (init.method === "POST" ? answer(url, init) : fetch(url, init));

describe("after an early close", async () => {
  const voterGroups = [
    { id: "all", contests: ["statutes", "board"] },
    { id: "guests", contests: ["statutes"] },
  ];
  const { officer, guardians } = await holdCeremony(stage, quickDraft("homomorphic", { voterGroups }), ["Ada", "Bo"]);
  const [ada, bo] = guardians;
  await officer.vote(VOTES);
  await officer.vote([{}, {}, {}], "guests");
  const hash = await officer.close();

  test("a no signs nothing, and neither does a yes to another board", async () => {
    expect(await ada.attend({ approve: async () => false })).toMatchObject({ stage: "unapproved" });
    await expect(ada.attend({ expectedBoard: "0".repeat(64) })).rejects.toThrow("closed-board-unexpected");
    expect((await officer.follow()).state.attested.size).toBe(0);
  });

  test("the review is shown once, and tells of changes to the roll, small groups and the early close", async () => {
    expect(inWords(en, (await ada.attend()).next)).toMatch(/^Waiting for Bo\. Once 2 guardians have signed/);
    await ada.attend();
    expect(ada.reviews).toMatchObject([{ hash }]);
    const [{ facts, warnings }] = ada.reviews;
    expect(facts.map((fact) => [inWords(en.terms, fact), inWords(en, fact)])).toEqual(
      expect.arrayContaining([
        ["Turnout", "5 of 5 voters"],
        ["Group guests", "3 of 3 voters"],
        ["Voters added after opening", "3"],
      ]),
    );
    expect(warnings.map(({ code }) => code)).toEqual(["small-turnout", "closed-early", "one-closed-board"]);
    expect(inWords(en, warnings[0])).toMatch(/^Only 2 voted in the group all\. /);
  });

  test("nothing is signed before the notes are stored", async () => {
    const write = async (text) => {
      if (openNotes(bo.identity, text).elections[officer.manifest.id].closedBoard) throw new Error("The disk is full.");
    };
    await expect(bo.attend({ notes: { ...bo.notes, write } })).rejects.toThrow("The disk is full.");
    expect([...(await officer.follow()).state.attested]).toEqual([1]);
  });

  test("lost notes call for a new review, which says to ask the others first, and the count goes on", async () => {
    await bo.attend();
    ada.notes = createMemoryNotes("damaged");
    expect((await ada.attend({ approve: async () => false })).warnings).toMatchObject([{ code: "notes-lost" }]);
    expect(await ada.attend()).toMatchObject({ stage: "counted" });
    expect(ada.reviews[1].warnings.at(-1).code).toBe("confirm-close-first");
    expect(await officer.verdict()).toMatchObject(COUNTED);
  });
});

test("in format 1, nonces are stored before anything depends on them, and lost ones call for a new round", async () => {
  const { officer, guardians } = await holdCeremony(stage, smallDraft("homomorphic", { format: 1 }), ["Ada", "Bo"]);
  const [ada, bo] = guardians;
  await officer.vote(VOTES);
  await officer.close();
  await attendInTurn(guardians);
  await officer.beginRound([1, 2]);
  const write = async (text) => {
    if (openNotes(ada.identity, text).round) throw new Error("The disk is full.");
  };
  await expect(ada.attend({ notes: { ...ada.notes, write } })).rejects.toThrow("The disk is full.");
  expect((await officer.follow()).state.tally.round.commitments.size).toBe(0);

  await ada.attend();
  await bo.attend();
  ada.notes = createMemoryNotes("damaged");
  expect(await ada.attend()).toMatchObject({ stage: "needs-round", warnings: [{ code: "notes-lost" }] });
  await officer.beginRound([1, 2]);
  await attendInTurn(guardians);
  expect(await officer.verdict()).toMatchObject(COUNTED);
});

describe("a box that misbehaves", async () => {
  const { officer, guardians } = await holdCeremony(stage, smallDraft("homomorphic"), ["Ada", "Bo"]);
  const [ada, bo] = guardians;
  await officer.vote(VOTES);
  await ada.attend();
  await officer.close();
  const lines = await linesOfBoard(stage, { election: officer });
  // The office helps with a second close.
  const withoutBallot = closedAgain(
    stage,
    officer.office,
    rechain(lines, boxKey, (all) => all.splice(-3, 1)),
  );

  test.for([
    ["a login page", () => new Response("<p>Log in", { headers: { "content-type": "text/html" } }), "a web page"],
    ["a redirection", () => new Response(null, { status: 302, headers: { location: "/login" } }), "a redirection"],
    ["other JSON", () => Response.json({ ok: true }), "the wrong kind", "other than the board"],
  ])("is not believed when it answers with %s", async ([, answer, cause, boardCause = cause]) => {
    const news = [];
    const visit = { fetcher: onPost(async () => answer()), wait: true, onNews: (each) => news.push(each) };
    await expect(bo.attend(visit)).rejects.toThrow(cause);
    const forBoard = async (url, init) => (url.includes("/board?") ? answer() : fetch(url, init));
    await expect(bo.attend({ fetcher: forBoard })).rejects.toThrow(boardCause);
    expect(news).toEqual([]);
  });

  test("is found out when it takes back a ballot that a guardian has seen", async () => {
    const report = await ada.attend({ fetcher: showing(stage, withoutBallot), approve: async () => false });
    expect(report.warnings).toMatchObject([{ code: "taken-back" }]);
  });

  test("gets nothing for another closed board than the one that was agreed to, or for none", async () => {
    await expect(bo.attend({ fetcher: showing(stage, withoutBallot) })).rejects.toThrow("closed-board-changed");
    await expect(bo.attend({ fetcher: showing(stage, lines.slice(0, -1)) })).rejects.toThrow("closed-board-lost");
  });

  test("is not believed when it gives a receipt and hides the entry", async () => {
    await expect(bo.attend({ fetcher: showing(stage, lines) })).rejects.toThrow("message-hidden");
  });

  test("cannot pass other entries off as those whose proofs were checked", async () => {
    const board = await new Auditor(context.engine, sourceOf(lines)).catchUp();
    const verified = { position: board.length - 1, hash: board.hash };
    const idle = { threads: 1 };
    expect((await new Auditor(idle, sourceOf(lines), { verified }).catchUp()).hash).toBe(board.hash);
    const swapped = rechain(lines, boxKey, (all) => (all.at(-1).time = "2998-01-01T00:00:00.000Z"));
    for (const other of [swapped, lines.slice(0, -1)]) {
      await expect(new Auditor(idle, sourceOf(other), { verified }).catchUp()).rejects.toThrow("no longer holds");
    }
  });
});

test("with return codes, a shuffle outlasts an interruption, a slow box and a broken download", async () => {
  const { officer, guardians } = await holdCeremony(stage, smallDraft("return-codes"), ["Bo", "Cy"]);
  const [bo, cy] = guardians;
  await officer.vote(VOTES);
  await officer.close();
  const key = signingKeyOf(bo.identity);
  const [attestation] = (await guardianStep(context, await officer.follow(), { key })).messages;
  await stage.box.send(officer.manifest, attestation);
  const board = await officer.follow();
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
  expect(inWords(en, (await bo.attend({ fetcher: slow, sleep: async () => undefined })).next)).toMatch(
    /^Waiting for Cy\./,
  );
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
  await cy.attend({ fetcher: breaksOnce, sleep: async () => undefined });
  expect(await bo.attend()).toMatchObject({ stage: "counted" });
  expect(cy.tasks.map((task) => inWords(en, task))).toEqual(
    expect.arrayContaining([
      "Checking the board",
      expect.stringContaining("Checking the shuffle"),
      "Shuffling",
      "Decrypting",
    ]),
  );
  expect(await officer.verdict()).toMatchObject(COUNTED);
});
