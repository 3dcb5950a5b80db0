/** The stored formats' versions, the databases' tables, and the election file's settings. */
import { join } from "node:path";
import { BOX_SCHEMA } from "@ostrakon/ballot-box";
import { CODE_SCHEMA } from "@ostrakon/code-service";
import { OFFICE_SCHEMA } from "@ostrakon/office";
import { openDatabase } from "@ostrakon/server-kit/database";
import { SETTINGS } from "../../election/office/dist/election-file/setting-values.js";
import { block, read } from "./project.js";

/** The module that writes each, and has its number in a constant. */
const FILES = {
  "manifest, board and record": "election/protocol/src/formats/manifests.ts",
  receipt: "election/protocol/src/verification/receipt-file.ts",
  "guardian's key file": "election/guardian/src/holder/key-file.ts",
  "guardian's notes": "election/guardian/src/holder/notes.ts",
  "check link": "election/protocol/src/challenge/link.ts",
  "server's backup": "server-kit/src/storage/backup.ts",
  "office's backup": "election/office/src/backup-encryption.ts",
};

function versionIn(file) {
  const found = /const (?:\w*FORMAT|VERSION) = (\d+);/.exec(read(file));
  if (!found) throw new Error(`${file} names no format number.`);
  return found[1];
}

async function databaseSection(folder, schema) {
  const db = await openDatabase(join(folder, schema.owner), schema);
  const tables = await db.introspection.getTables().finally(() => db.destroy());
  const columnText = ({ name, dataType, isNullable }) => `${name}${isNullable ? "?" : ""} ${dataType.toLowerCase()}`;
  return `### The database of ${schema.owner}\n\n${block("text", [
    `migrations: ${Object.keys(schema.migrations).join(", ")}`,
    ...tables.map(({ name, columns }) => `${name}(${columns.map(columnText).join(", ")})`),
  ])}`;
}

export async function formatsReport(folder) {
  return [
    "## Formats",
    block(
      "text",
      Object.entries(FILES).map(([name, file]) => `${name}: ${versionIn(file)}`),
    ),
    ...(await Promise.all([BOX_SCHEMA, CODE_SCHEMA, OFFICE_SCHEMA].map((schema) => databaseSection(folder, schema)))),
    "### The election file's settings",
    block(
      "text",
      Object.entries(SETTINGS).map(([place, names]) => `${place}: ${names.join(", ")}`),
    ),
  ].join("\n\n");
}
