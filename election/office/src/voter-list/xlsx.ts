import { noteOn } from "../file-problem.js";
import { PackedList } from "../packed-list.js";
import { checkSize } from "./limits.js";
import { VoterListError } from "./list.js";
import { tidy, type Row, type Table } from "./table.js";
import { columnOf, markMergedCells } from "./xlsx-merges.js";
import { BUILT_IN_FORMATS, makeNumberWriter, type NumberWriter } from "./xlsx-numbers.js";
import { damaged, openArchive, type Archive, type XmlVisitor } from "./xlsx-parts.js";

export interface Sheet {
  readonly name: string;
  readonly hidden: boolean;
  /** May be called only once. */
  readonly read: () => Table;
}

/** Stands for a formula that was saved without its result, in the form of a spreadsheet's own errors. */
const UNCALCULATED = "#UNCALCULATED!";

const isOn = (flag: string): boolean => flag === "1" || flag === "true";

/** Gathers the runs of a text, without the reading aids that Japanese Excel adds. */
function makeTextCollector(): Required<XmlVisitor> & { take: () => string } {
  let [text, inAid] = ["", false];
  return {
    open: (name) => (inAid ||= name === "rPh"),
    close(name, run) {
      if (name === "rPh") inAid = false;
      if (name === "t" && !inAid) text += run;
    },
    take() {
      const whole = text.replace(/_x([\da-f]{4})_/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
      text = "";
      return tidy(whole);
    },
  };
}

function readSharedStrings(archive: Archive, path: string): string[] {
  const strings: string[] = [];
  const { open, close, take } = makeTextCollector();
  archive.visit(path, {
    open,
    close(name, text) {
      close(name, text);
      if (name === "si") checkSize({ cells: strings.push(take()) });
    },
  });
  return strings;
}

/** Gives a writer for each cell style. */
function readNumberFormats(archive: Archive, path: string, from1904: boolean): NumberWriter[] {
  const formats = new Map<string, string>();
  const writers: NumberWriter[] = [];
  let section = "";
  archive.visit(path, {
    open(name, attribute) {
      if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(name)) section = name;
      const id = attribute("numFmtId");
      if (section === "numFmts" && name === "numFmt") formats.set(id, attribute("formatCode"));
      if (section === "cellXfs" && name === "xf") {
        writers.push(makeNumberWriter(formats.get(id) ?? BUILT_IN_FORMATS[id] ?? "", from1904));
      }
    },
  });
  return writers;
}

function readSheetRows(
  archive: Archive,
  path: string,
  strings: string[],
  writers: NumberWriter[],
): Omit<Table, "source"> {
  const rows = new PackedList<Row>();
  const hiddenRows: number[] = [];
  const merges: string[] = [];
  const inline = makeTextCollector();
  const general = makeNumberWriter("", false);
  let row = { line: 0, hidden: false, cells: [] as string[] };
  let cell = { column: 0, type: "", style: 0, stored: "", formula: false };

  function textOfCell(): string {
    const { type, style, stored, formula } = cell;
    if (type === "inlineStr") return inline.take();
    if (stored === "") return formula && type !== "str" ? UNCALCULATED : "";
    if (type === "b") return isOn(stored) ? "TRUE" : "FALSE";
    if (type === "" || type === "n") return (writers.at(style) ?? general)(stored);
    const text = type === "s" ? strings.at(Number(stored)) : tidy(stored);
    if (text === undefined) throw damaged();
    return text;
  }

  archive.visit(path, {
    open(name, attribute) {
      inline.open(name, attribute);
      if (name === "row") {
        row = { line: Number(attribute("r")) || row.line + 1, hidden: isOn(attribute("hidden")), cells: [] };
        cell.column = 0;
      } else if (name === "c") {
        const column = columnOf(attribute("r")) || cell.column + 1;
        cell = { column, type: attribute("t"), style: Number(attribute("s")), stored: "", formula: false };
      } else if (name === "mergeCell") checkSize({ rows: merges.push(attribute("ref")) });
    },
    close(name, text) {
      inline.close(name, text);
      if (name === "v") cell.stored = text;
      else if (name === "f") cell.formula = true;
      else if (name === "c") {
        const value = textOfCell();
        if (value === "") return;
        checkSize({ rows: rows.length + 1, columns: cell.column });
        while (row.cells.length < cell.column) row.cells.push("");
        row.cells[cell.column - 1] = value;
      } else if (name === "row" && row.cells.length > 0) {
        rows.push({ line: row.line, cells: [...row.cells] });
        if (row.hidden) hiddenRows.push(row.line);
      }
    },
  });
  const notes = noteOn(hiddenRows, "hidden-rows");
  return { rows: markMergedCells(rows, merges), notes };
}

/** The parts that a part refers to, or with "" the package itself. Each comes with the last word of its type. */
function readRelations(archive: Archive, path: string): { id: string; type: string; path: string }[] {
  const relations: { id: string; type: string; path: string }[] = [];
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  archive.visit(`${folder}_rels/${path.slice(folder.length)}.rels`, {
    open(name, attribute) {
      if (name !== "Relationship") return;
      const [type, target] = [attribute("Type"), attribute("Target").replaceAll("\\", "/")];
      const full = target.startsWith("/") ? target.slice(1) : folder + target;
      relations.push({ id: attribute("Id"), type: type.slice(type.lastIndexOf("/") + 1), path: full });
    },
  });
  return relations;
}

const notAWorkbook = (archive: Archive): VoterListError =>
  new VoterListError("unsupported-format", { format: archive.has("content.xml") ? "ods" : "zip" });

export function readSheets(bytes: Uint8Array): Sheet[] {
  const archive = openArchive(bytes);
  const parts = archive.has("_rels/.rels") ? readRelations(archive, "") : [];
  const book = parts.find(({ type }) => type === "officeDocument")?.path ?? "xl/workbook.xml";
  // The binary format has the same package, and a workbook that is not XML.
  if (!archive.has(book) || /\.bin$/i.test(book)) throw notAWorkbook(archive);
  const entries: { name: string; hidden: boolean; id: string }[] = [];
  let from1904 = false;
  archive.visit(book, {
    open(name, attribute) {
      if (name === "workbookPr") from1904 ||= isOn(attribute("date1904"));
      if (name !== "sheet") return;
      entries.push({ name: tidy(attribute("name")), hidden: /hidden/i.test(attribute("state")), id: attribute("id") });
    },
  });
  if (entries.length === 0) throw notAWorkbook(archive);
  const relations = readRelations(archive, book);
  const partsOf = (wanted: string): string[] =>
    relations.filter(({ type, path }) => type === wanted && archive.has(path)).map(({ path }) => path);
  const strings = partsOf("sharedStrings").flatMap((path) => readSharedStrings(archive, path));
  const writers = partsOf("styles").flatMap((path) => readNumberFormats(archive, path, from1904));
  const paths = new Map(relations.map(({ id, path }) => [id, path]));
  return entries.map(({ name, hidden, id }) => ({
    name,
    hidden,
    read: () => ({
      source: { format: "xlsx", sheet: name },
      ...readSheetRows(archive, paths.get(id) ?? "", strings, writers),
    }),
  }));
}
