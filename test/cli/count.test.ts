import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countRounds, writeBlt } from "@ostrakon/counting";
import { afterAll, expect, test } from "vitest";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";

const folder = scratchFolder();
afterAll(folder.remove);
const FILE = join(folder.path, "ballots.blt");

const BOARD = '4 2\n9 1 2 0\n2 2 0\n4 3 0\n3 4 3 0\n0\n"Zoë Müller"\n"Bo"\n"Cy"\n"Di"\n"Café board"\n';
const LEVEL = "3 1\n2 1 0\n2 2 0\n2 3 0\n0\nAda\nBo\nCy\nChair\n";

function count(bytes, method, ...flags) {
  writeFileSync(FILE, bytes);
  return ostrakonInProcess(["count", FILE, "--method", method, ...flags]);
}
const counted = async (...args) => JSON.parse((await count(...args, "--json")).stdout);

test("JSON has the winners and every round's totals by name, and the text has the same figures", async () => {
  const { elected, rounds, notes } = await counted(BOARD, "stv");
  expect([elected, notes]).toEqual([["Zoë Müller", "Cy"], []]);
  expect(rounds[1].totals).toEqual({ "Zoë Müller": "7.00000", Bo: "3.99998", Cy: "4.00000", Di: "3.00000" });
  const { status, stdout } = await count(BOARD, "stv");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^Café board\n18 ballots, 4 candidates and 2 seats, counted by the Scottish rules\.\n\n[^]*3\.99998/,
  );
});

test.for([
  ["UTF-16", Buffer.from(`\ufeff${BOARD.replaceAll("\n", "\r\n")}`, "utf16le"), []],
  ["Windows-1252", Buffer.from(BOARD, "latin1"), [expect.stringContaining("not Unicode")]],
])("a file in %s is read", async ([, bytes, notes]) => {
  expect(await counted(bytes, "meek")).toMatchObject({ elected: ["Zoë Müller", "Cy"], notes });
});

test("flags change the seats, withdraw candidates and name the one that re-opens nominations", async () => {
  expect((await counted(BOARD, "irv", "--seats", "1")).elected).toEqual(["Zoë Müller"]);
  expect((await counted(BOARD, "stv", "--withdraw", "zoë  müller", "--withdraw", "3")).elected).toEqual(["Bo", "Di"]);
  expect((await counted(BOARD, "schulze", "--reopen", "1")).elected).toEqual(["Zoë Müller", "Zoë Müller"]);
});

test.for(["irv", "stv", "schulze"])("under %s a tie is reported until a lot is given", async (method) => {
  expect(await counted(LEVEL, method)).toMatchObject({ elected: [], tied: ["Ada", "Bo", "Cy"] });
  expect(await counted(LEVEL, method, "--lot", "2,3,1")).toMatchObject({ elected: ["Bo"], tied: [], notes: [] });
  expect(await counted(LEVEL, method, "--lot", "Ada", "--lot", "Cy")).toMatchObject({ elected: ["Ada"], notes: [] });
  const { notes } = await counted(LEVEL, method, "--lot", "Ada", "--withdraw", "Ada");
  expect(notes).toEqual([expect.stringMatching(/^--lot does not put .Bo. and .Cy. in order/)]);
});

test("under meek a file that says nothing of ties has them settled by its order, with a warning", async () => {
  expect(await counted(LEVEL, "meek")).toMatchObject({
    elected: ["Cy"],
    notes: [expect.stringMatching(/^A tie in round 1 decides/)],
  });
  expect((await counted(LEVEL, "meek", "--no-lot")).tied).toEqual(["Ada", "Bo", "Cy"]);
});

test.for([undefined, [1, 0, 2]])("an exported file with the lot %j is counted as its election was", async (lot) => {
  const field = { options: 3, seats: 3, withdrawn: [], reopen: 2, lot };
  const ballots = [5, 5, 12].map((weight, option) => ({ weight, ranks: [[option]] }));
  const { rounds, tied } = await counted(writeBlt({ ...field, title: "", names: ["A", "B", "C"], ballots }), "meek");
  const original = countRounds("meek", field, ballots);
  expect(rounds.map(({ totals }) => Object.values(totals))).toEqual(original.rounds.map(({ totals }) => totals));
  expect(tied).toEqual(lot ? [] : ["A", "B"]);
});

test("names stay text in JSON, in the terminal and in CSV", async () => {
  const hostile = BOARD.replace("Zoë Müller", "__proto__")
    .replace("Bo", "=1+1")
    .replace("Cy", "\x1b[2J")
    .replace("Café", "\x1b]0;");
  const { rounds } = await counted(hostile, "stv");
  expect(Object.keys(rounds[0].totals)).toEqual(["__proto__", "=1+1", "\x1b[2J", "Di"]);
  const csv = join(folder.path, "counts.csv");
  expect((await count(hostile, "stv", "--csv", csv)).stdout).not.toContain("\x1b");
  expect(readFileSync(csv, "utf8")).toMatch(/'=1\+1[^]*3\.99998/);
});

test.for([
  [
    BOARD.replace("4 3 0", "4 5 0"),
    ["stv"],
    /ballots.blt\. Line 4 has "5" where a candidate's number from 1 to 4 should be/,
  ],
  [Buffer.from([80, 75, 3, 4, 0, 0, 0, 0, 9]), ["stv"], /not a text file/],
  [BOARD, ["irv"], /fills one seat, not 2\. Add --seats 1/],
  [BOARD, ["borda"], /irv, stv, meek, schulze/],
  [BOARD, ["stv", "--withdraw", "Ed"], /--withdraw "Ed" names no candidate[^]*4 Di/],
  [BOARD, ["stv", "--lot", "2,1,2"], /--lot names "Bo" twice/],
  [BOARD, ["stv", "--csv", FILE], /must not be a BLT file/],
])("unusable input is refused with its cause (%$)", async ([bytes, args, message]) => {
  expect(await count(bytes, ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("a file that is too large is not read", async () => {
  writeFileSync(FILE, BOARD);
  truncateSync(FILE, 65 * 2 ** 20);
  expect((await ostrakonInProcess(["count", FILE, "--method", "stv"])).stderr).toContain("at most 64 MiB");
});

test("a note points to --reopen for a candidate named so, and to --lot for a tie that stands", async () => {
  const file = "3 2\n10 3 0\n3 1 0\n1 2 0\n0\nAda\nBo\nRON\nBoard\n";
  expect((await counted(file, "stv")).notes).toEqual([expect.stringContaining("add --reopen 3")]);
  expect(await counted(file, "stv", "--reopen", "3")).toMatchObject({ elected: ["RON", "RON"], notes: [] });
  expect((await counted(LEVEL, "irv")).notes).toEqual([expect.stringContaining("with --lot")]);
});

test("votes for withdrawn candidates alone decide nothing, and the text says why", async () => {
  const { stdout } = await count("2 1\n-1\n5 1 0\n0\nAda\nBo\nChair\n", "stv");
  expect(stdout).toContain("no remaining option got a vote. Ada was withdrawn");
});
