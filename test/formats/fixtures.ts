/** The stored files of format 1, and today's servers and commands on copies of them. */
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { onTestFinished, vi } from "vitest";
import { openStore, startBox } from "@ostrakon/ballot-box";
import { openCodeStore, startCodeService } from "@ostrakon/code-service";
import { readLink } from "@ostrakon/protocol";
import { boxDatabase, codesDatabase } from "../../cli/dist/servers/data-folder.js";
import { ostrakonInProcess, root, scratchFolder } from "../support/command.js";
import { local } from "../support/election.js";

export const PASSWORD = "a password for tests only";
export const COUNTS = { statutes: { yes: 2, no: 1 }, board: { ada: 2, bo: 1, cy: 0 } };
const SERVER = { operatorToken: "a token for tests only", threads: 0 };

/** A copy of one election's files, since opening a database may migrate it. */
export function fixture(name) {
  const scratch = scratchFolder();
  onTestFinished(scratch.remove);
  cpSync(join(root, "test/formats/1", name), scratch.path, { recursive: true });
  const path = (file) => join(scratch.path, file);
  const text = (file) => readFileSync(path(file), "utf8");
  const lines = text("record/board.jsonl").trimEnd().split("\n");
  return {
    path,
    text,
    lines,
    manifest: JSON.parse(lines[0]).body,
    boxUrl: readLink(JSON.parse(text("receipt.json")).link).boxUrl,
    sheets: (file = "codes.csv") => parse(text(file), { columns: true, bom: true }),
  };
}

export function setClock(now) {
  vi.useFakeTimers({ now: new Date(now), toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/**
 * Starts servers on these data folders. The files name the ports of their day, the manifest under a signature, so
 * requests for those are sent to today's. Any other request fails.
 */
export async function serve({ path, boxUrl, manifest }, boxFolder, codesFolder) {
  const box = await startBox({
    ...local(),
    ...SERVER,
    store: await openStore(boxDatabase({ data: path(boxFolder) })),
  });
  onTestFinished(() => box.stop(0));
  const moved = new Map([[boxUrl, box.url]]);
  if (manifest.codeService && codesFolder) {
    const store = await openCodeStore(codesDatabase({ data: path(codesFolder) }));
    const service = await startCodeService({ ...local(), ...SERVER, store });
    onTestFinished(() => service.stop(0));
    moved.set(manifest.codeService.url, service.url);
  }
  const realFetch = fetch;
  vi.stubGlobal("fetch", async (url, options) => {
    const { origin, pathname, search } = new URL(url);
    if (!moved.has(origin)) throw new Error(`${origin} is none of this election's servers.`);
    return realFetch(moved.get(origin) + pathname + search, options);
  });
  onTestFinished(() => void vi.unstubAllGlobals());
}

export const run = (...args) => ostrakonInProcess(args);

/** The standard output of a command that must succeed. */
export async function output(...args) {
  const { status, stdout, stderr } = await run(...args);
  if (status !== 0) throw new Error(`ostrakon ${args.slice(0, 2).join(" ")} ended with ${status}: ${stderr}${stdout}`);
  return stdout;
}
