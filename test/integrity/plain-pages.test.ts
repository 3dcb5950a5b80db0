/** What the box shows a browser where it has no page of an election's to give. */
import { once } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { LANGUAGES } from "@ostrakon/locales/languages";
import { Outage } from "@ostrakon/server-kit/database";
import { isHarmlessPage } from "../../election/observer/src/monitor/error-page.js";
import { root, scratchFolder } from "../support/command.js";
import { exampleDraft, startStage } from "../support/election.js";
import { playOfficer } from "../support/guardians.js";
import { boxOn, openElection } from "../support/polling-place.js";
import { closeDatabasesLazily } from "../support/shortcuts.js";

const pages = join(root, "client/dist");
const BROWSER = { accept: "text/html,application/xhtml+xml,*/*;q=0.8" };

beforeAll(closeDatabasesLazily);

function startBox() {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  return boxOn({ data: folder.path, location: join(folder.path, "box.sqlite") }, undefined, { pages });
}

async function ask({ url }, path, headers = BROWSER) {
  const [response] = await once(get(url + path, { headers }), "response");
  const { statusCode: status, headers: answered } = response;
  return { status, type: answered["content-type"].split(";")[0], headers: answered, body: await text(response) };
}

const page = (status, words) => ({ status, type: "text/html", body: expect.stringContaining(words) });
const problem = (status) => ({ status, type: "application/problem+json" });

test("a browser gets a page in its language at any address, and a program still gets a problem", async () => {
  const box = await startBox();
  expect(await ask(box, "/")).toMatchObject(page(200, "open the link in your invitation"));
  expect(await ask(box, "/", { ...BROWSER, "accept-language": "it, ar-EG;q=0.8" })).toMatchObject(
    page(200, 'dir="rtl"'),
  );
  expect(await ask(box, "/vote/")).toMatchObject(page(404, "no page at this address"));
  expect(await ask(box, "/vote/%zz/")).toMatchObject(page(400, "no page at this address"));
  expect(await ask(box, "/", { accept: "*/*" })).toMatchObject(problem(404));
  for (const path of ["/api", "/api/nothing", `/API/elections/${"0".repeat(32)}`]) {
    expect(await ask(box, path)).toMatchObject(problem(404));
  }
});

test("a booth whose id is in capitals may reach its election's servers", async () => {
  const box = await startBox();
  const { manifest } = await openElection(box, 1, { expServers: ["https://one.example", "https://two.example"] });
  const { headers } = await ask(box, `/vote/${manifest.id.toUpperCase()}/`);
  expect(headers["content-security-policy"]).toContain("https://one.example");
});

test("after a restart, a booth may reach the servers of the latest draft", async () => {
  const stage = await startStage("a draft's servers");
  onTestFinished(stage.stop);
  const { office, manifest } = await playOfficer(stage, exampleDraft({ group: "electionguard3072" }));
  await office.publish("draft", {
    manifest: { ...manifest, expServers: ["https://one.example", "https://two.example"] },
  });
  await stage.restart();
  const { headers } = await ask(stage, `/vote/${manifest.id}/`);
  expect(headers["content-security-policy"]).toContain("https://one.example");
});

test("without its database the box serves a booth that it knows, or else a page that the monitor takes for an outage", async () => {
  const box = await startBox();
  const { manifest, path } = await openElection(box, 1);
  const fail = () => {
    throw new Outage("unavailable", "The database is down.");
  };
  Object.assign(box.store, { length: fail, entries: fail });
  const unknown = `/vote/${"0".repeat(32)}/`;
  expect(await ask(box, `/vote/${manifest.id}/`)).toMatchObject(page(200, "<script"));
  expect(await ask(box, unknown)).toMatchObject(page(503, "The ballot box is not working just now"));
  expect(await ask(box, path)).toMatchObject(problem(503));
  for (const language of Object.keys(LANGUAGES)) {
    const { headers, body } = await ask(box, unknown, { ...BROWSER, "accept-language": language });
    expect(isHarmlessPage({ headers: { "content-type": [headers["content-type"]] }, body: Buffer.from(body) })).toBe(
      true,
    );
  }
});
