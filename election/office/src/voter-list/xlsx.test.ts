import { Buffer } from "node:buffer";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { readVoterList } from "./read.js";

const SHEET = "xl/worksheets/sheet1.xml";
const MEMBERS = [
  ["Member no.", "Email", "Weight"],
  [1, "ada@example.org", 1000],
  [2, "bo@example.org", 1],
];

const workbook = (sheets) =>
  writeExcelFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
const shown = (value, format) => ({ value, format });
const refusal = (code, params = {}) => ({ problem: { code, params } });
const ids = ({ voters }) => Array.from(voters, ({ id }) => id);

function edited(bytes, path, edit) {
  const parts = unzipSync(bytes);
  return zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) });
}

test("cells are read as they are shown, but never rounded, and lines are the sheet's row numbers", async () => {
  const list = await readVoterList(
    await workbook({
      Members: [
        [null, "Our members"],
        [null],
        [null, "Member no.", "Name", "Weight", "Joined"],
        [null, shown(7, "000"), "Ada & <Bo>", shown(1000, "#,##0"), shown(new Date("2020-02-29"), "dd/mm/yyyy")],
        [null, shown(12345, "\\M\\-00\\-00"), null, (0.1 + 0.2) * 10],
        [null, "007a"],
        [null, 123456789012345],
        [null, 9, null, shown(1.5, "00")],
        [null, 10, null, shown(1, "0%")],
        [null, 1234567890123450000],
        [null, shown(123456, "00/0000")],
      ],
    }),
  );
  expect([...list.voters]).toMatchObject([
    { line: 4, id: "007", name: "Ada & <Bo>", weight: 1000, extra: { Joined: "2020-02-29" } },
    { id: "M-123-45", weight: 3 },
    { id: "007a" },
    { id: "123456789012345" },
    { id: "12/3456" },
  ]);
  expect([...list.problems]).toMatchObject([
    { line: 8, code: "bad-weight", params: { text: "1.5" } },
    { line: 9, code: "bad-weight", params: { text: "100%" } },
    { line: 10, code: "rounded-id" },
  ]);
});

test("inline and styled texts, formulas and hidden rows", async () => {
  const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = `<row>${text("id")}${text("name")}</row>
    <row hidden="1"><c><f>1+1</f><v>2</v></c><c t="inlineStr"><is><r><t>Ada_x000D_</t></r><r><t>E</t></r><rPh><t>x</t></rPh></is></c></row>
    <row><c><f>1+2</f></c></row><row><c t="e"><v>#REF!</v></c></row>`;
  const list = await readVoterList(
    edited(await workbook({ MEMBERS }), SHEET, () => `<worksheet><sheetData>${rows}</sheetData></worksheet>`),
  );
  expect([...list.voters]).toMatchObject([{ line: 2, id: "2", name: "Ada E" }]);
  expect(Array.from(list.problems, ({ code }) => code)).toEqual(["formula-error", "formula-error"]);
  expect(list.notes[0]).toMatchObject({ code: "hidden-rows", lines: [2] });
});

test("the one sheet with voters is taken, and the others are mentioned", async () => {
  const list = await readVoterList(
    await workbook({ Notes: [["Ask the secretary"], ["s@example.org"]], Members: MEMBERS, Empty: [] }),
  );
  expect([ids(list), list.reading.sheet]).toEqual([["1", "2"], "Members"]);
  expect(list.notes[0]).toMatchObject({ code: "other-sheets", params: { names: ["Notes"] } });
});

test("between two lists the officer chooses, unless one is hidden", async () => {
  const bytes = await workbook({ Former: MEMBERS.slice(0, 2), Members: MEMBERS });
  await expect(readVoterList(bytes)).rejects.toMatchObject(refusal("several-sheets", { names: ["Former", "Members"] }));
  await expect(readVoterList(bytes, { sheet: "Guests" })).rejects.toMatchObject(
    refusal("unknown-sheet", { sheet: "Guests" }),
  );
  expect(ids(await readVoterList(bytes, { sheet: "former" }))).toEqual(["1"]);
  expect(ids(await readVoterList(bytes, { sheet: "2" }))).toEqual(["1", "2"]);
  const hidden = edited(bytes, "xl/workbook.xml", (xml) => xml.replace('name="Former"', '$& state="hidden"'));
  expect(ids(await readVoterList(hidden))).toEqual(["1", "2"]);
});

test("what is no whole workbook is refused", async () => {
  const bytes = await workbook({ MEMBERS });
  await expect(readVoterList(bytes.subarray(0, 900))).rejects.toMatchObject(refusal("damaged-workbook"));
  await expect(
    readVoterList(edited(bytes, SHEET, (xml) => xml.slice(0, xml.lastIndexOf("<row")))),
  ).rejects.toMatchObject(refusal("damaged-workbook"));
  await expect(readVoterList(edited(bytes, SHEET, (xml) => xml.replace('r="C2"', 'r="XFD2"')))).rejects.toMatchObject(
    refusal("list-limit", { of: "columns", limit: 500 }),
  );
  await expect(readVoterList(zipSync({ "content.xml": strToU8("<a/>") }))).rejects.toMatchObject(
    refusal("unsupported-format", { format: "ods" }),
  );
  await expect(readVoterList(zipSync({ "members.csv": strToU8("a") }))).rejects.toMatchObject(
    refusal("unsupported-format", { format: "zip" }),
  );
});

test("a workbook that would unzip too far is refused by the size that it declares", async () => {
  const bytes = Buffer.from(zipSync({ [SHEET]: new Uint8Array(2 ** 20) }, { level: 0 }));
  const unzippedSizeOffset = 24;
  bytes.writeUInt32LE(2 ** 30, bytes.indexOf("PK\x01\x02") + unzippedSizeOffset);
  await expect(readVoterList(bytes)).rejects.toMatchObject(refusal("workbook-too-large", { mebibytes: 500 }));
});

const renamed = (bytes, rename) =>
  zipSync(Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, part]) => [rename(path), part])));
const retargeted = (bytes, path, old, target) => edited(bytes, path, (xml) => xml.replace(old, target));
const BOOK_RELATIONS = "xl/_rels/workbook.xml.rels";

test.for([
  ["backslashes", (bytes) => renamed(bytes, (path) => path.replaceAll("/", "\\"))],
  ["names in another case", (bytes) => renamed(bytes, (path) => path.toUpperCase())],
  ["leading slashes", (bytes) => renamed(bytes, (path) => `/${path}`)],
  ["a target with dots", (bytes) => retargeted(bytes, BOOK_RELATIONS, '"worksheets/', '"../xl/./worksheets/')],
  [
    "an escaped target",
    (bytes) =>
      renamed(retargeted(bytes, BOOK_RELATIONS, "sheet1", "sheet%201"), (path) => path.replace("sheet1", "sheet 1")),
  ],
  [
    "a workbook in another place",
    (bytes) =>
      renamed(retargeted(bytes, "_rels/.rels", "xl/workbook", "data/book"), (path) =>
        path.replace("xl/", "data/").replace("workbook", "book"),
      ),
  ],
])("a package with %s is read", async ([, repack]) => {
  const bytes = await workbook({ MEMBERS });
  expect([...(await readVoterList(repack(bytes))).voters]).toMatchObject([{ email: "ada@example.org" }, { id: "2" }]);
});

test("a document of another kind is no workbook", async () => {
  const bytes = edited(await workbook({ MEMBERS }), "xl/workbook.xml", () => "<document/>");
  await expect(readVoterList(bytes)).rejects.toMatchObject(refusal("unsupported-format", { format: "zip" }));
});

test("a row whose value lies under a merged cell is a problem that names the cell", async () => {
  const bytes = await workbook({
    Members: [
      ["Our members"],
      ["id", "First name", "Surname", "Weight", "Group", "Street"],
      ["a", "Ada", "Example", 5, "north", "Main Street"],
      ["b", "Bo", "Example", null, "north"],
      ["c", "Cy", "Example", 2],
      ["d", "The Rowing Club", null, 2, "south", "Quay"],
      ["e", "Eli", "Example", 2, "south"],
    ],
  });
  const merges = ["A1:F1", "D3:D4", "E4:E5", "B6:C6", "F6:F7"].map((range) => `<mergeCell ref="${range}"/>`).join("");
  const list = await readVoterList(
    edited(bytes, SHEET, (xml) => xml.replace("</sheetData>", `$&<mergeCells>${merges}</mergeCells>`)),
  );
  expect(ids(list)).toEqual(["a", "d", "e"]);
  expect([...list.problems]).toEqual([
    { line: 4, code: "merged-cell", params: { role: "weight", range: "D3:D4" } },
    { line: 5, code: "merged-cell", params: { role: "group", range: "E4:E5" } },
  ]);
});
