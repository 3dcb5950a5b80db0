import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeBlt } from "@ostrakon/counting";
import { afterAll, describe, expect, test } from "vitest";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";
import { readVectors, vectorsFolder } from "../support/vectors.js";

const folder = scratchFolder();
afterAll(folder.remove);

const pathOf = ({ file }) => join(vectorsFolder, "ranked", file);
const textOf = (source) => readFileSync(pathOf(source), "utf8");

/** Lines such as `3:Kiss>Smith=Wright`. */
function fromAbif(text) {
  const names = Array.from(text.matchAll(/^=(.+?):/gm), ([, name]) => name);
  const ballots = Array.from(text.matchAll(/^(\d+):(\S+)/gm), ([, weight, ranking]) => ({
    weight: Number(weight),
    ranks: ranking.split(">").map((rank) => rank.split("=").map((name) => names.indexOf(name))),
  }));
  return { names, ballots };
}

/** Lines such as `V: 21-1`, which give each option's rank. */
function fromTallySheet(text) {
  const names = Array.from(text.matchAll(/Option \d-*>: (.+)/g), ([, name]) => name.trim());
  const ballots = Array.from(text.matchAll(/^V: (\S+)/gm), ([, marks]) => ({
    weight: 1,
    ranks: Array.from("123456789", (rank) => [...names.keys()].filter((option) => marks[option] === rank)),
  }));
  return { names, ballots };
}

function asBlt({ id, title, seats, source }) {
  if (source.file.endsWith(".blt")) return pathOf(source);
  const read = source.file.endsWith(".abif") ? fromAbif : fromTallySheet;
  const file = join(folder.path, `${id}.blt`);
  writeFileSync(file, writeBlt({ title, seats, withdrawn: [], ...read(textOf(source)) }));
  return file;
}

async function count(election, ...flags) {
  const method = { "scottish-stv": "stv", "meek-stv": "meek" }[election.method] ?? election.method;
  const { stdout, stderr } = await ostrakonInProcess([
    "count",
    asBlt(election),
    "--method",
    method,
    "--json",
    ...flags,
  ]);
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

describe.skipIf(!vectorsFolder)("real elections", () => {
  const all = vectorsFolder ? readVectors("ranked/index.json") : [];
  const named = (id) => all.find((election) => election.id === id);

  test.for(all)("$title has its published winners", async (election) => {
    expect((await count(election)).elected.toSorted()).toEqual(election.expected.winners.toSorted());
  });

  test.for(["ward1", "ward2", "ward11"])("Edinburgh's %s has the council's totals at every stage", async (ward) => {
    const election = named(`edinburgh-2017-${ward}`);
    const { candidates, stages, quota, winners } = election.expected;
    const { rounds, elected, valid } = await count(election);
    expect(rounds.map(({ totals }) => candidates.map((name) => totals[name]))).toEqual(stages);
    expect([Number(rounds[0].quota), elected, valid]).toEqual([quota, winners, election.ballots]);
  });

  test("Burlington has the city's rounds, and another winner by Schulze's method", async () => {
    const election = named("burlington-2009");
    const { rounds, notes } = await count(election);
    const figures = rounds.map(({ totals, exhausted }) =>
      Object.entries({ ...totals, exhausted }).flatMap(([name, votes]) =>
        votes === "0" ? [] : [[name, Number(votes)]],
      ),
    );
    expect(figures.map(Object.fromEntries)).toEqual(election.expected.rounds);
    expect(notes).toEqual([expect.stringMatching(/^6 ballots give candidates the same rank/)]);
    expect((await count({ ...election, method: "schulze" })).elected).toEqual(["Montroll"]);
  });

  test("Debian's pairs are those recomputed from its tally sheet", async () => {
    const election = named("debian-leader-2007");
    const { pairs } = await count(election);
    expect(Object.values(pairs).map(Object.values)).toEqual(election.recomputed.pairwise);
  });

  test("M135 has the reference's figures in every round, and its one tie decides a seat", async () => {
    const election = named("wichmann-m135");
    const reported = textOf(election.resultSource)
      .split(/^Round \d+:/m)
      .slice(1)
      .map((round) => {
        const [, action] = round.split(/^Action: (?=Elect|Defeat)/m);
        const totals = [...action.matchAll(/^\t\w+: +(C.*) \(([\d.]+)\)/gm)].flatMap(([, names, votes]) =>
          names.split(", ").map((name) => [name, votes]),
        );
        const namesAfter = (verb) =>
          Array.from(round.matchAll(new RegExp(`^Action: ${verb}: (.*)`, "gm")), (found) => found[1]);
        return {
          totals: Object.fromEntries(totals),
          quota: /Quota: (.*)/.exec(action)[1],
          exhausted: /Residual: (.*)/.exec(action)[1],
          elected: namesAfter("Elect").sort(),
          excluded: namesAfter("Defeat \\(.*\\)"),
        };
      });
    const { rounds, notes } = await count(election);
    expect(rounds.map((round) => ({ ...round, elected: round.elected.sort() }))).toMatchObject(reported);
    expect([rounds[0].quota, rounds.at(-1).quota]).toEqual([election.expected.firstQuota, election.expected.lastQuota]);
    expect(notes[0]).toMatch(/^A tie in round 12 decides which of .C9. and .C13. win/);
    expect((await count(election, "--no-lot")).tied).toEqual(["C9", "C13"]);
    expect((await count(election, "--lot", "C13")).elected).toContain("C13");
  });
});
