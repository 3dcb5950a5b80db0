import { Buffer } from "node:buffer";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ProblemError } from "@ostrakon/intl";
import { MAX_LIST_BYTES, MAX_ROWS } from "./limits.js";
import { readVoterList } from "./read.js";
import { idKey } from "./voter.js";

async function read(file, options?) {
  const list = await readVoterList(typeof file === "string" ? Buffer.from(file) : file, options);
  return { ...list, voters: [...list.voters], problems: [...list.problems] };
}
const brief = ({ voters }) => voters.map(({ id, email, name, weight }) => [id, email, name, weight].join("|"));
const noteCodes = ({ notes }) => notes.map(({ code }) => code);
const problem = (line, code, params = {}) => ({ line, code, params: expect.objectContaining(params) });

const ROWS = "007,ada@example.org,Ada Müster,2\n8,o'neil@example.org,,1\n";
const CLEAN = `id,email,name,weight\n${ROWS}`;
const VOTERS = ["007|ada@example.org|Ada Müster|2", "8|o'neil@example.org||1"];

describe("a list as people save it gives the same voters as a clean one", () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      semicolons: CLEAN.replaceAll(",", ";"),
      tabs: CLEAN.replaceAll(",", "\t"),
      bars: CLEAN.replaceAll(",", " | "),
      "a sep line": `sep=:\r\n${CLEAN.replaceAll(",", ":")}`,
      "a fence": `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      "a UTF-8 mark": `\ufeff${CLEAN}`,
      "UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
      "big-endian UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
      "Windows-1252": Buffer.from(CLEAN.replace("'", "\x92"), "latin1"),
      "decomposed accents": CLEAN.normalize("NFD"),
      "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "empty rows": `\n\n${CLEAN.replaceAll("\n", "\n\n,,,\n \n")}`,
      "empty columns": CLEAN.replace(/^(.+)$/gm, ",$1,,"),
      titles: `Members\nAs of 1 March, 2027\nContact: secretary@example.org\n\n${CLEAN}`,
      "a padded title": `Members;;;\n${CLEAN.replaceAll(",", ";")}`,
      "stray spaces": CLEAN.replaceAll(",", " \u00a0, \u200b").replace("Ada M", "Ada\u00a0 M"),
      "spaces around quotes": CLEAN.replace(/[^,\n]+/g, ' "$&" '),
      "a line break in a name": CLEAN.replace("Ada Müster", '"Ada\nMüster"'),
      "a repeated header": CLEAN.replace("\n8", "\nid,email,name,weight\n8"),
      "an id guarded against Excel": CLEAN.replace("007", '="007"'),
      "whole weights with decimals": CLEAN.replace(",2\n", ',"2,00"\n').replace(",1\n", ",1.0\n"),
      "mail programs' addresses": CLEAN.replace("ada@example.org,Ada Müster", "Ada Müster <ada@example.org>,").replace(
        "o'",
        "mailto:o%27",
      ),
      English: `MEMBER NO.,E-Mail Address (required),Full_Name,Votes\n${ROWS}`,
      German: `Mitglieds-Nr.,E-Mail-Adresse,Name,Stimmgewicht\n${ROWS}`,
      French: `N° d’adhérent,Adresse électronique,Nom complet,Nombre de voix\n${ROWS}`,
      Spanish: `Nº de socio,Correo electrónico,Nombre,Peso\n${ROWS}`,
      "a membership system's headings": `Contact ID,Email,Display Name,default_vote_weight\n${ROWS}`,
      "an empty column that could hold the ids": `Contact ID,Email,Name,Weight,Unique ID (OpenID)\n${ROWS}`,
      "another order": "Weight,Name,Address,Login\n2,Ada Müster,ada@example.org,007\n1,,o'neil@example.org,8",
      "a row number": "No.,Member ID,Email,Name,Weight\n" + ROWS.replace(/^(?=.)/gm, "1,"),
    }),
  )("%s", async (_, file) => {
    const list = await read(file);
    expect([brief(list), list.problems, list.rows]).toEqual([VOTERS, [], 2]);
  });

  test.each(["First name,Surname", "Vorname,Name", "Prénom,Nom", "Nombre,Apellidos"])("%s", async (header) => {
    expect(brief(await read(`${header},id\nAda Maria,Example,1`))).toEqual(["1||Ada Maria Example|1"]);
  });

  test("commas in names do not outvote the semicolons", async () => {
    expect(brief(await read("Example, Ada, Dr.;a@example.org"))).toEqual([
      "a@example.org|a@example.org|Example, Ada, Dr.|1",
    ]);
  });
});

test.each([
  ["Helios", "password,007,a@example.org,Ada E\ngithub,bo", ["007|a@example.org|Ada E|1", "bo|||1"]],
  [
    "older Helios",
    "cy\n007,a@example.org,Ada E\nbo,b@example.org",
    ["cy|||1", "007|a@example.org|Ada E|1", "bo|b@example.org||1"],
  ],
  ["older Helios with addresses for ids", "a@example.org,a@example.org,Ada", ["a@example.org|a@example.org|Ada|1"]],
  ["Helios with ids alone", "ada\nbo", ["ada|||1", "bo|||1"]],
  [
    "Belenios",
    "a@example.org,ada,3\n,bo,2\nc@example.org,,4\nd@example.org",
    ["ada|a@example.org||3", "bo|||2", "c@example.org|c@example.org||4", "d@example.org|d@example.org||1"],
  ],
  [
    "Zeus",
    "1,a@example.org,Ada,Example,M.,+30690000,3\n2,b@example.org,Bo,Model,,,35",
    ["1|a@example.org|Ada Example|3", "2|b@example.org|Bo Model|35"],
  ],
  ["Belenios as R writes it", "a@example.org,ada,1e+05", ["ada|a@example.org||100000"]],
  ["Belenios without addresses", ",ada,3\n,bo", ["ada|||3", "bo|||1"]],
  [
    "a JSON array",
    '[{"address":"a@example.org","weight":3},\n{"login":"007","address":null}]',
    ["a@example.org|a@example.org||3", "007|||1"],
  ],
  ["JSON lines", '{"login":"a}","weight":"3"}\n\n{"login":7}\n', ["a}|||3", "7|||1"]],
  ["JSON with a comment", '// exported today\n[{"login":"a"}]', ["a|||1"]],
  ["a login after the address", "Ada E,a@example.org,ada,x\n,,cy,x", ["ada|a@example.org|Ada E|1", "cy|||1"]],
  ["a title of one word", "Mitgliederliste\n7,a@example.org", ["7|a@example.org||1"]],
  ["names that are also headings", "7,Mel,Lang\n8,Bo,Example", ["7||Mel Lang|1", "8||Bo Example|1"]],
  ["names and addresses", "Ada E,a@example.org", ["a@example.org|a@example.org|Ada E|1"]],
  ["first and last names", "7,Ada,Example,a@example.org", ["7|a@example.org|Ada Example|1"]],
  ["a title", "Our members\n7,a@example.org", ["7|a@example.org||1"]],
  ["unknown headings", "Azonosító,Levélcím\n7,a@example.org", ["7|a@example.org||1"]],
  ["a login that is also a heading", "ada\nuser\nbo", ["ada|||1", "user|||1", "bo|||1"]],
  [
    "a mail's recipients",
    "Ada <a@example.org>; b@example.org",
    ["a@example.org|a@example.org|Ada|1", "b@example.org|b@example.org||1"],
  ],
])("a list without known headings: %s", async (_, file, voters) => {
  const list = await read(file);
  expect([brief(list), list.problems]).toEqual([voters, []]);
});

describe("where two readings are possible", () => {
  test.each([
    ["a@example.org,5", "read-as-belenios", { weight: "2" }, "a@example.org|a@example.org||5"],
    ["Ada,a@example.org", "read-as-old-helios", { name: "1" }, "a@example.org|a@example.org|Ada|1"],
    [
      "id,Email,Work email\n1,a@example.org,b@example.org",
      "competing-column",
      { email: "work email" },
      "1|b@example.org||1",
    ],
  ])("a note says so, and a choice of column settles it: %s", async (file, code, columns, voter) => {
    expect(noteCodes(await read(file))).toContain(code);
    const settled = await read(file, { columns });
    expect(brief(settled)).toEqual([voter]);
    expect(noteCodes(settled)).not.toContain(code);
  });

  test("a header in unknown words is pointed out, since it could be a voter", async () => {
    expect((await read("Ada E,unknown\nBo E,b@example.org")).notes[0]).toEqual({
      code: "unknown-header",
      params: { line: 1 },
    });
  });

  test("a quoted cell that could be several rows is pointed out", async () => {
    expect((await read('id,name\n1,"Ada\n2,Bo"')).notes[0]).toMatchObject({ code: "multiline-rows", lines: [2] });
  });

  test("flags set the header, the delimiter and the encoding, and turn a column off", async () => {
    const file = Buffer.from("a@example.org\nid!name!weight\n1!\xa3ucja!9", "latin1");
    const options = { header: 2, delimiter: "!", encoding: "windows-1250", columns: { weight: "none" } };
    expect(brief(await read(file, options))).toEqual(["1||Łucja|1"]);
    expect(brief(await read("user\nbo", { header: 0 }))).toEqual(["user|||1", "bo|||1"]);
  });
});

test("other columns are kept, and what an officer should know is mentioned", async () => {
  const list = await read(
    "Spring list\nid,Email,Adresse,Gruppe,Langue,__proto__,Town,Town,Weight\n" +
      "1,a@example.org,Weg 1,Nord,fr,x,A,B,1\n2,A@example.org,,,,,,,\n3,n/a,,,,,,,1",
  );
  expect(list.voters[0]).toMatchObject({ line: 3, group: "Nord", language: "fr" });
  expect(JSON.stringify(list.voters[0].extra)).toBe('{"Adresse":"Weg 1","__proto__":"x","Town":"A","Town (8)":"B"}');
  expect(list.notes).toMatchObject([
    { code: "titles-skipped", params: { names: ["Spring list"] }, lines: [1] },
    { code: "unused-columns", params: { names: ["Adresse", "__proto__", "Town", "Town (8)"] } },
    { code: "empty-weights", lines: [4] },
    { code: "voters-without-email", lines: [5] },
    { code: "shared-emails", params: { names: ["a@example.org"] }, lines: [3, 4] },
  ]);
});

describe("a bad row is a problem with its line", () => {
  test.each([
    ["ADA ,b@example.org", "similar-id", { other: "ada", line: 3 }],
    ["ada,b@example.org", "repeated-id", { line: 3 }],
    ["bo,b@example", "not-an-email"],
    ["bo,b@example.org,Bo,1.5", "bad-weight"],
    ["bo,b@example.org,Bo,1.000", "ambiguous-weight"],
    [",,Bo Example", "no-id-or-email"],
    ["bo,b@example.org,Example, Bo,1", "too-many-cells"],
    ["Total,,,15", "total-or-remark"],
    ["# exported", "total-or-remark"],
    ["Printed on 3 May", "total-or-remark"],
    ['bo,b@example.org,"Bo,1\ncy,c@example.org,"Cy",1', "rows-joined-by-quote", { first: 6, last: 7 }],
  ])("%s", async (row, code, params?) => {
    const list = await read(`id,email,name,weight\n\nada,a@example.org,"Ada\nE",1\nzo,z@example.org\n${row}\n`);
    expect([list.voters.length, list.problems, list.rows]).toEqual([2, [problem(6, code, params)], 3]);
  });

  test("a voter above the header", async () => {
    expect((await read(`9,c@example.org,Cy E,1\n${CLEAN}`)).problems).toEqual([
      problem(1, "voter-above-header", { header: 2 }),
    ]);
  });

  test("a decimal comma in a Belenios list", async () => {
    const list = await read("a@example.org,ada,1,5\nb@example.org,bo,2");
    expect([brief(list), list.problems]).toEqual([["bo|b@example.org||2"], [problem(1, "too-many-cells")]]);
  });

  test("one address twice, without ids", async () => {
    expect((await read("a@example.org\nA@example.org")).problems).toEqual([problem(2, "repeated-email")]);
  });

  test("in JSON", async () => {
    const array = await read(
      '[\n{\n"login": "a"\n},\n7,\n{"login": 12345678901234567890}, {"login": "b", "weight": -1}]',
    );
    expect(array.problems).toEqual([
      problem(5, "not-an-object"),
      problem(6, "inexact-number"),
      problem(6, "bad-weight"),
    ]);
    const lines = await read('{"login":"a"\n{"login":"b"}');
    expect([brief(lines), lines.problems]).toEqual([["b|||1"], [problem(1, "invalid-json")]]);
  });
});

test.each([
  ["an empty file", "", {}, "empty-list"],
  ["a header alone", "id,email\n", {}, "only-a-header"],
  ["names alone", "Name,Town\nAda E,X", {}, "no-id-column"],
  ["prose", "Dear members\nsee you soon", {}, "no-id-column"],
  ["settings", "title: Board 2027\nseats: 2\nchoose: { min: 0, max: 2 }", {}, "no-id-column"],
  ["an election file", "title: Board\ncontests:\n  - options: [Yes, No]", {}, "election-file-as-list"],
  ["wrapped JSON", '{"voters":[{"id":"a"}]}', {}, "wrapped-json"],
  ["an open quote", 'id,name\n1,Ada\n2,"Bo\n3,Cy', {}, "unclosed-quote", { line: 3 }],
  ["deep JSON", `[{"a":${"[".repeat(31)}${"]".repeat(31)}}]`, {}, "list-limit", { of: "depth", limit: 32 }],
  ["cut-off JSON", '[{"login":"a"},\n{"login":', {}, "json-cut-off"],
  ["xls", Buffer.from("d0cf11e0a1b11ae1", "hex"), {}, "unsupported-format", { format: "xls" }],
  ["a web page", "<html><table>", {}, "unsupported-format", { format: "markup" }],
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d", "hex"), {}, "not-text"],
  ["too many bytes", new Uint8Array(MAX_LIST_BYTES + 1), {}, "list-too-large", { mebibytes: 200 }],
  ["too many rows", "a\n".repeat(MAX_ROWS + 1), {}, "list-limit", { of: "rows", limit: 1_048_576 }],
  ["too many columns", "a,".repeat(501), {}, "list-limit", { of: "columns", limit: 500 }],
  ["too long a line", "a".repeat(100_001), {}, "line-too-long", { line: 1 }],
  ["UTF-16 without a mark", Buffer.from(CLEAN, "utf16le"), {}, "not-text"],
  ["an unknown column", CLEAN, { columns: { id: "Nr" } }, "unknown-column", { column: "Nr" }],
  ["one column twice", CLEAN, { columns: { id: "1", name: "1" } }, "column-chosen-twice"],
  ["an unknown encoding", CLEAN, { encoding: "morse" }, "unknown-encoding"],
  ["the wrong encoding", Buffer.from(CLEAN, "latin1"), { encoding: "utf-8" }, "invalid-text", { encoding: "utf-8" }],
  ["a header past the end", CLEAN, { header: 9 }, "no-row-at-header", { line: 9 }],
])("an unusable file is refused: %s", async (_, file, options, code, params = {}) => {
  await expect(read(file, options)).rejects.toMatchObject({ problem: { code, params } });
});

test.each(["a", '"a",'])("an endless line of %s is refused before the file is decoded", async (piece) => {
  const file = Buffer.concat([Buffer.from("id\r\n1\r\n"), Buffer.alloc(3 * 2 ** 20, piece), Buffer.of(0xff)]);
  await expect(read(file, { encoding: "utf-8" })).rejects.toMatchObject({
    problem: { code: "line-too-long", params: { line: 3, limit: 100_000 } },
  });
});

test("JSON may be one line of any length", async () => {
  const voters = Array.from({ length: 3000 }, (_, i) => ({ login: `m${i}`, remark: "x".repeat(1000) }));
  expect((await read(JSON.stringify(voters))).voters).toHaveLength(3000);
});

describe("a list that is not Unicode", () => {
  const list = (name) => Buffer.from(`id;email;name\n1;a@example.org;Bo Example\n2;b@example.org;${name}\n`, "latin1");

  test("is read in the encoding that fits its names", async () => {
    expect((await read(list("\xa3ucja Przyk\xb3adowa Wzorzec"))).voters[1].name).toBe("Łucja Przykładowa Wzorzec");
  });

  test("gets a note with the encoding and a name as it came out", async () => {
    const file = list("Ren\x8ee M\x9fller");
    const { notes, reading, voters } = await read(file);
    expect(notes).toMatchObject([
      { code: "guessed-encoding", params: { encoding: reading.encoding, names: [voters[1].name] } },
    ]);
    expect(await read(file, { encoding: "macintosh" })).toMatchObject({
      voters: [{}, { name: "Renée Müller" }],
      notes: [],
    });
  });
});

test.each([
  ["Card,Email\nA1,home@example.org\nA2,home@example.org\nA3,\nA4,d@example.org", "id", 1],
  ["id,Email,Reach at\n1,yes,a@example.org\n2,no,b@example.org", "email", 3],
  ["id,Weight,Plots\n1,71.5,2\n2,64.5,3", "weight", 3],
])("where many rows fail alike, a note suggests the column that mends them (%#)", async (file, role, column) => {
  const { problems, notes } = await read(file);
  expect([problems.length, notes.at(-1)]).toMatchObject([2, { code: "better-column", params: { role, column } }]);
  expect((await read(file, { columns: { [role]: String(column) } })).problems).toEqual([]);
});

test("one bad row gets no such suggestion", async () => {
  expect(noteCodes(await read("id,Card\n1,A1\n1,A2\n2,A3"))).not.toContain("better-column");
});

describe("what codes status --csv prints", () => {
  const HEAD = "id,name,email,status,mail time,mail detail";

  test("is read by its own headings, whatever the other columns are called", async () => {
    const { voters, problems } = await read(
      `${HEAD},weight,group,language,withheld,Member no.,status (list)\n` +
        "a,,,not-on-roll,,,3,north,de,yes,7,paid\nb,,,mailed,,,1,north,,no,8,\nc,,,waiting,,,1,north,,maybe,9,",
    );
    expect(voters).toMatchObject([
      { id: "a", weight: 3, group: "north", language: "de", withheld: true },
      { id: "b", withheld: false },
    ]);
    expect(voters[0].extra).toEqual({ "Member no.": "7", status: "paid" });
    expect(problems).toEqual([problem(4, "bad-withheld")]);
  });

  test("says who is withheld also by the status alone", async () => {
    const { voters } = await read(`${HEAD}\na,,,withheld,,\nb,,,on-paper,,`);
    expect(voters.map(({ withheld }) => withheld)).toEqual([true, false]);
  });
});

test("20,000 voters are read", async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => `${i};m${i}@example.org;Member Müster;1`);
  const { voters } = await read(["id;email;name;weight", ...rows].join("\r\n"));
  expect([voters.length, voters.at(-1)]).toMatchObject([20_000, { line: 20_001, id: "19999" }]);
});

test("a file is read alike wherever its pieces of one mebibyte end", async () => {
  const filler = `id,name,remark\r\n${Array.from({ length: 11 }, (_, i) => `f${i},,${"x".repeat(95_000)}\r\n`).join("")}`;
  const rows = 'a,Zoe\u0308 😀,\r\nb,"Bo\r\nE",\r\nA,,\r\n';
  // The piece ends inside an accent, before it, inside a character, between two line ends, and inside quotes.
  for (const before of [6, 5, 10, 14, 21]) {
    const padding = "x".repeat(2 ** 20 - before - filler.length - "p,,\r\n".length);
    const { voters, problems } = await read(`${filler}p,,${padding}\r\n${rows}`);
    expect(voters.slice(-2)).toMatchObject([
      { line: 14, name: "Zoë 😀" },
      { line: 15, name: "Bo E" },
    ]);
    expect(problems).toEqual([problem(17, "similar-id", { line: 14 })]);
  }
});

test("each row gives one voter or one problem, and no two voters clash", async () => {
  const cell = (...usual) =>
    fc.oneof({ arbitrary: fc.constantFrom("", ...usual), weight: 5 }, fc.string({ maxLength: 5 }));
  const row = fc.tuple(
    cell("7", "07", "ada", "A da"),
    cell("a@example.org", "b@example.org"),
    cell("Ada E", 'E, "Bo"'),
    cell("1", "2", "1.5"),
  );
  const rows = fc.array(
    row.filter((cells) => /\w/.test(cells.join(""))),
    { minLength: 1, maxLength: 30 },
  );
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (body, delimiter) => {
      const list = await read(stringify([["id", "email", "name", "weight"], ...body], { delimiter }));
      const lines = [...list.voters, ...list.problems].map(({ line }) => line).sort((a, b) => a - b);
      expect([lines, list.rows]).toEqual([body.map((_, i) => i + 2), body.length]);
      expect(new Set(list.voters.map(({ id }) => idKey(id))).size).toBe(list.voters.length);
    }),
    { numRuns: 300 },
  );
});

test("any text is read with every row accounted for, or is refused", async () => {
  const pieces = fc.constantFrom(
    ...',;\t"\n\n []{}:\\1',
    "a@example.org",
    "email",
    "name",
    "Ada E",
    "password",
    "sep=",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 40, size: "max" }), async (text) => {
      const result = await read(text.join("")).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(ProblemError);
      else expect(result.voters.length + result.problems.length).toBe(result.rows);
    }),
    { numRuns: 3000 },
  );
});
