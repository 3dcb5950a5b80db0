/** The page's check of a record, without a browser, on a stored election. */
import { readFileSync } from "node:fs";
import { afterAll, expect, test, vi } from "vitest";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { newSigningKey, setUp, signMessage, statusOf } from "@ostrakon/protocol";
import { auditRecord } from "@ostrakon/protocol/verification";
import { sourceOf } from "../../../../test/support/election.js";
import { rechain } from "../../../../test/support/forgery.js";
import { seededRandom } from "../../../../test/support/seeded.js";
import { Job } from "./job.js";
import { supersedes } from "./precedence.js";

const stored = (path) => readFileSync(new URL(`../../../../test/formats/1/${path}`, import.meta.url), "utf8");
const record = stored("homomorphic/record/board.jsonl");
const lines = record.trimEnd().split("\n");
const otherRecord = stored("mixed/record/board.jsonl");

const engine = await createEngine({ threads: 0 });
afterAll(() => engine.close());
const { board } = await auditRecord(engine, sourceOf(lines), {});
const { manifest } = board.state.setup;
const now = new Date().toISOString();
const shown = { ...statusOf(board, now), changes: board.state.changes };

async function check(file) {
  const request = { boxUrl: "https://box.invalid", electionId: manifest.id, file, shown, now, mayLag: false };
  return { ...(await new Job().run(request, [], () => undefined)), request };
}

function checkDownload(text) {
  vi.stubGlobal("fetch", async (url) => {
    const rest = text.split("\n").slice(Number(new URL(url).searchParams.get("from")));
    return new Response(rest.join("\n"), { headers: { "content-type": "application/jsonl" } });
  });
  return check(undefined).finally(() => vi.unstubAllGlobals());
}

const verified = await checkDownload(record);

test("the whole download agrees with the page", () => {
  expect(verified).toMatchObject({ name: "checked", complete: true, differences: [] });
});

test.for([
  ["at once", 0],
  ["after the manifest", lines[0].length + 1],
  ["before the result", record.length - lines.at(-1).length - 1],
  ["within the result", record.length - 9],
])("a download that is cut off %s gives no verdict", async ([, length]) => {
  const outcome = await checkDownload(record.slice(0, length));
  expect(outcome).toMatchObject({ name: "failed", problem: { code: "record-unavailable" } });
  expect(supersedes(outcome, undefined)).toBe(false);
});

/** Anybody can sign a manifest with this election's id. */
function makeUpBoard() {
  const key = newSigningKey(seededRandom("made up"));
  const body = { ...manifest, keys: { office: key.public, box: key.public } };
  return rechain([lines[0]], key, ([first]) =>
    Object.assign(first, signMessage(setUp(body), key, "manifest", body)),
  )[0];
}

const wrongFile = (reason) => ({ name: "wrong-file", reason });

test.for([
  ["a made-up board", makeUpBoard(), wrongFile("other-election")],
  ["another election's record", otherRecord, wrongFile("other-election")],
  ["another election's manifest", otherRecord.split("\n")[0], wrongFile("other-election")],
  ["a receipt", stored("homomorphic/receipt.json"), wrongFile("receipt")],
  ["an empty file", "", wrongFile("not-a-record")],
  ["a voter list", "name,email\n", wrongFile("not-a-record")],
  ["a record that is cut off", record.slice(0, -9), wrongFile("cut-off")],
  ["a record without its result", lines.slice(0, -1).join("\n"), { name: "checked", complete: false, differences: [] }],
  [
    "a record without one entry",
    lines.toSpliced(3, 1).join("\n"),
    { name: "invalid", verdict: { reason: "broken-chain" } },
  ],
])("%s does not overrule a check of the box's record", async ([, text, expected]) => {
  const outcome = await check(new File([text], "saved"));
  expect(outcome).toMatchObject(expected);
  expect(supersedes(outcome, verified)).toBe(false);
});
