import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { describe as inWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/observer";
import { monitorRound, readBuild } from "@ostrakon/observer";
import { guardianLink, newSigningKey, PAGE_PATHS, pagesDigest, readLink, signMessage } from "@ostrakon/protocol";
import { OSTRAKON, ostrakonInProcess, root } from "../support/command.js";
import { exampleDraft, startStage } from "../support/election.js";
import { foundOffice, listOf, problem } from "../support/office.js";
import { startPageProxy } from "../support/page-proxy.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { closeAs } from "../support/signer.js";

const DIST = join(root, "client/dist");
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const digest = sha256(readFileSync(join(DIST, "SHA256SUMS")));
const build = readBuild(DIST);

const stage = await startStage("monitor");
const proxy = await startPageProxy(stage.url);
afterAll(() => Promise.all([proxy.stop(), stage.stop()]));
beforeEach(() => void Object.assign(proxy, { seen: [], alter: undefined }));

beforeAll(takeAllShortcuts);

const draft = exampleDraft({
  group: "electionguard3072",
  guardians: { count: 1, quorum: 1 },
  expServers: ["https://exp.example.org", "https://exp.example.net"],
});
const officer = await foundOffice(stage, draft, proxy.url);
await officer.office.importVoters({ voters: listOf("ann") });
const { id } = officer.manifest;
const office = (command) => ostrakonInProcess(["election", command, "--office", officer.folder]);
let link;

const BOOTH = /\/vote\/\w+\/$/;
const flip = (offset) => (answer) => void (answer.body[offset] ^= 1);

/** A round asks for some three hundred files. Most tests need only the pages and the files that they alter. */
const NEEDED = /\.html$|\/(booth|session|worker|browser-worker|keystore|old-ciphers)-[\w-]{8}\.js$/;
const shortBuild = {
  ...build,
  files: new Map([...build.files].filter(([name, bytes]) => NEEDED.test(name) || bytes.includes("new Worker("))),
};
const round = (given = link) => monitorRound(readLink(given), shortBuild);

const editJson = (edit) => (answer) => void (answer.body = JSON.stringify(edit(JSON.parse(answer.body))));

describe("the opening", () => {
  test("before it, a guardian's link is enough, and no list is missed", async () => {
    const invitation = await officer.at(({ signer }) => guardianLink(proxy.url, signer.setup));
    expect(await round(invitation)).toMatchObject({ verdict: "same", board: undefined });
    expect((await round(invitation.slice(0, -64) + digest)).differences).toMatchObject([{ kind: "election" }]);
  });

  test("is refused while the box serves other pages, and nothing reaches the board", async () => {
    const { entries } = await stage.box.status(id);
    proxy.on(BOOTH, flip(100));
    const { status, stderr } = await office("open");
    expect([status, stderr]).toEqual([2, expect.stringMatching(/does not serve this machine's pages.*from byte 100/)]);
    expect(await stage.box.status(id)).toMatchObject({ phase: "setup", entries });
  });

  test("records the digest that sha256sum gives for the list", async () => {
    expect(await office("open")).toMatchObject({ status: 0 });
    expect(await stage.box.changes(id)).toMatchObject([{ kind: "pages", digest }, { kind: "open" }]);
    link = (await officer.links()).ann;
  });
});

describe("the command", () => {
  test("finds an honest box the same, asks as a browser does, and keeps the code to itself", async () => {
    const { status, stdout, stderr } = await ostrakonInProcess(["monitor", link]);
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(
      new RegExp(`^\\d{4}-\\S+Z same: \\d+ files .*${digest}\\. The board records the same\\.\\n$`),
    );
    expect(JSON.stringify([stdout, proxy.seen])).not.toContain(readLink(link).code.slice(0, 9));

    const urls = proxy.seen.map(({ url }) => url);
    expect(urls[0]).toBe(`/vote/${id}/`);
    for (const path of Object.values(PAGE_PATHS)) expect(urls).toContain(`/${path}/${id}/`);
    const unasked = build.list.filter(
      ({ name }) => !/\.(html|txt)$/.test(name) && !urls.some((url) => url.endsWith(name)),
    );
    expect(unasked.filter(({ name }) => !build.files.get("demo.html").includes(name))).toEqual([]);
    expect([...new Set(proxy.seen.map(({ headers }) => headers["user-agent"]))]).toEqual([
      expect.stringMatching(/^Mozilla\/5\.0 .*(Chrome|Firefox)\/\d+/),
    ]);
  });

  test("names the file, the offset and both hashes of one altered byte", async () => {
    proxy.on(BOOTH, flip(321));
    const altered = Buffer.from(build.files.get("booth.html"));
    flip(321)({ body: altered });
    const { status, stdout } = await ostrakonInProcess(["monitor", link, "--json"]);
    const [expected, found] = [build.files.get("booth.html"), altered].map(sha256);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { verdict: "differs", differences: [{ kind: "bytes", file: "booth.html", offset: 321, expected, found }] },
    ]);
  });

  test.each([
    ["no address", () => ["SECRET"], "one of the election's links"],
    ["a cut-off link", () => [link.replace(/code=[^&]+/, "code=SECRET").slice(0, -5)], "cut off"],
    ["an interval without a unit", () => [link, "--every", "5"], "from 1s to 24h"],
    ["an unknown election", () => [`${proxy.url}/vote/${"0".repeat(32)}#code=SECRET`], "has no election"],
  ])("exits with 2 on %s", async (_, args, cause) => {
    const { status, stdout, stderr } = await ostrakonInProcess(["monitor", ...args()]);
    expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stdout + stderr).not.toContain("SECRET");
  });

  test("at intervals goes on through a later change and an outage, and stops on SIGINT in mid-request", async () => {
    const shortenPauses = `data:text/javascript,
      import { syncBuiltinESMExports } from "node:module";
      import timers from "node:timers/promises";
      const { setTimeout } = timers;
      timers.setTimeout = (ms, ...rest) => setTimeout(ms / 100, ...rest);
      syncBuiltinESMExports();`;
    const args = ["--import", shortenPauses, OSTRAKON, "monitor", link, "--every", "1s"];
    const child = spawn(process.execPath, args);
    onTestFinished(() => child.kill("SIGKILL"));
    const closed = once(child, "close");
    const rounds = [
      () => undefined,
      flip(7),
      ({ response }) => !response.destroy(),
      () => undefined,
      () => !child.kill("SIGINT"),
    ];
    proxy.on(BOOTH, (answer) => rounds.shift()(answer));
    const lines = [];
    for await (const line of createInterface(child.stdout)) lines.push(line);
    expect(lines).toEqual(
      [
        /Z same: /,
        /Z DIFFERS: 1 difference/,
        /^ {2}\/vote\/\w+\/: It differs from byte 7/,
        /Z unusable: /,
        /Z same: /,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(await closed).toEqual([1, null]);
  });
});

describe("a round", () => {
  const policy = (edit) => (answer) => {
    answer.headers["content-security-policy"] = edit(answer.headers["content-security-policy"]);
  };
  const set = (fields, headers) => (answer) => void Object.assign(Object.assign(answer, fields).headers, headers);
  const only =
    (header, pattern, alter) =>
    (answer, { headers }) =>
      pattern.test(headers[header]) ? alter(answer) : undefined;
  const KERNEL = /\/vote\/.*browser-worker-/;
  const bomb = gzipSync(Buffer.alloc(64 * 2 ** 20));

  test.each([
    ["a byte of a lazy chunk", /\/vote\/.*\/session-/, flip(50), "bytes", "byte 50"],
    ["a byte of a worker, for workers only", KERNEL, only("sec-fetch-dest", /worker/, flip(0)), "bytes", "byte 0"],
    ["a byte of a worker's lazy chunk", /\/vote\/.*\/old-ciphers-/, flip(9), "bytes", "byte 9"],
    [
      "a shared chunk, for workers only",
      /\/vote\/.*\/session-/,
      only("sec-fetch-dest", /worker/, flip(7)),
      "bytes",
      "byte 7",
    ],
    ["a byte of the guardian's page", /\/guardian\/\w+\/$/, flip(200_000), "bytes", "byte 200000"],
    ["a byte for browsers only", BOOTH, only("user-agent", /^Mozilla.*Gecko/, flip(3)), "bytes", "byte 3"],
    ["a file cut short", KERNEL, (answer) => void (answer.body = answer.body.subarray(0, 40)), "bytes", "byte 40"],
    ["a missing file", KERNEL, set({ status: 404 }), "missing", "404"],
    ["a script in an error's page", BOOTH, set({ status: 503 }), "missing", "503"],
    [
      "a refresh in an error's page",
      BOOTH,
      set({ status: 503, body: "<meta http-equiv=refresh content=0>" }),
      "missing",
      "503",
    ],
    ["a Refresh header on an error", BOOTH, set({ status: 503, body: "Busy" }, { refresh: "0" }), "missing", "503"],
    ["zstd", KERNEL, set({}, { "content-encoding": "zstd" }), "unreadable", "never sends: zstd"],
    ["two encodings", KERNEL, set({}, { "content-encoding": ["gzip", "gzip"] }), "unreadable", "gzip, gzip"],
    ["a transfer encoding", KERNEL, set({}, { "transfer-encoding": "gzip, chunked" }), "unreadable", "transfer"],
    ["a redirect", BOOTH, set({ status: 302 }, { location: "/elsewhere" }), "redirect", "/elsewhere"],
    ["no policy", KERNEL, ({ headers }) => void delete headers["content-security-policy"], "policy", "has no"],
    [
      "inline scripts allowed",
      BOOTH,
      policy((text) => `script-src 'unsafe-inline'; ${text}`),
      "policy",
      "unsafe-inline",
    ],
    ["another server allowed", KERNEL, policy((text) => text.replace(".org", ".com")), "policy", "exp.example.com"],
    [
      "a second content type",
      BOOTH,
      set({}, { "content-type": ["text/html; charset=utf-8", "text/html; charset=utf-16"] }),
      "header",
      "utf-16",
    ],
    ["a Refresh header", BOOTH, set({}, { refresh: "0; url=/elsewhere" }), "header", "refresh"],
    [
      "an early hint",
      BOOTH,
      ({ response }) => response.writeEarlyHints({ link: "</x.js>; rel=preload" }),
      "header",
      "x.js",
    ],
    ["a compression bomb", KERNEL, set({ body: bomb }, { "content-encoding": "gzip" }), "unreadable", "8 MiB"],
    [
      "a huge body",
      KERNEL,
      set({ body: Buffer.alloc(9 * 2 ** 20) }, { "content-encoding": "identity" }),
      "unreadable",
      "8 MiB",
    ],
    ["a false encoding", KERNEL, set({}, { "content-encoding": "br" }), "unreadable", "not valid br"],
    ["a hidden list", /changes$/, editJson(() => ({ changes: [] })), "board", "records no list"],
    [
      "a false digest",
      /changes$/,
      editJson(({ changes }) => ({ changes: [{ ...changes[0], digest: sha256("") }] })),
      "board",
      "another digest",
    ],
    ["a forged list", /board\/\d+$/, editJson((entry) => (entry.body.files.pop(), entry)), "board", "have signed"],
    [
      "another manifest",
      /elections\/\w+$/,
      editJson((status) => ((status.manifest.title.en += "!"), status)),
      "election",
      "another election",
    ],
  ])("reports %s", async (_, path, alter, kind, words) => {
    proxy.on(path, alter);
    const { verdict, differences } = await round();
    expect([verdict, differences[0].kind]).toEqual(["differs", kind]);
    expect(inWords(en, differences[0].problem)).toContain(words);
    expect(differences.filter((each) => each.kind !== kind || (each.path && !path.test(each.path)))).toEqual([]);
    expect(proxy.seen.filter(({ url }) => /elsewhere|x\.js$/.test(url) && !url.includes("assets"))).toEqual([]);
  });

  test("takes the same bytes in another encoding, and sends a cookie back", async () => {
    proxy.on(BOOTH, (answer) =>
      set({ body: brotliCompressSync(answer.body) }, { "content-encoding": "br", "set-cookie": "a=1; Path=/" })(answer),
    );
    expect((await round()).verdict).toBe("same");
    expect(proxy.seen.at(-1).headers.cookie).toBe("a=1");
  });

  test("is unusable if one file fails, and that hides no difference", async () => {
    proxy.on(KERNEL, set({ status: 503 }));
    expect(await round()).toMatchObject({ verdict: "unusable", outage: expect.stringContaining("503") });
    proxy.alter = (answer, { url }) =>
      (KERNEL.test(url) ? set({ status: 503 }) : /\/guardian\/\w+\/$/.test(url) ? flip(1) : () => undefined)(answer);
    expect(await round()).toMatchObject({ verdict: "differs", outage: expect.stringContaining("503") });
  });

  test("is unusable if a proxy's plain error page comes in the booth's place", async () => {
    proxy.on(BOOTH, set({ status: 502, body: "<html><body><h1>502 Bad Gateway</h1></body></html>" }));
    expect(await round()).toMatchObject({ verdict: "unusable", outage: expect.stringContaining("502") });
  });

  test("needs a build that agrees with its own list", () => {
    const copy = join(stage.folder, "damaged");
    cpSync(DIST, copy, { recursive: true });
    writeFileSync(join(copy, "booth.html"), "");
    expect(() => readBuild(copy)).toThrow(
      expect.objectContaining({ problem: { code: "own-file-changed", params: { folder: copy, name: "booth.html" } } }),
    );
  });
});

describe("the board", () => {
  const file = (name) => ({ name, sha256: digest });
  const publish = (files) => officer.at(({ signer }) => signer.publish("pages", { files }));
  const refusal = (reason, words = "") => problem("box-refused", { reason, detail: expect.stringContaining(words) });

  test.each([
    ["no file", [], "malformed", "too-small"],
    ["1001 files", Array.from({ length: 1001 }, (_, i) => file(`f${1000 + i}`)), "malformed", "1000"],
    ["names out of order", [file("b"), file("a")], "malformed", "rising order"],
    ["a name twice", [file("a"), file("a")], "malformed", "rising order"],
    ...["../a", "a/../b", "/a", "-a", "a\n", "a b", "a\\b", "a".repeat(201)].map((name) => [
      `the name ${JSON.stringify(name.slice(0, 9))}`,
      [file(name)],
      "malformed",
      "plain relative path",
    ]),
    ["the recorded list again", build.list, "duplicate"],
  ])("refuses %s", (_, files, reason, words) => expect(publish(files)).rejects.toMatchObject(refusal(reason, words)));

  test("takes a list only from the office", async () => {
    const body = { sequence: (await stage.box.status(id)).officeMessages + 1, files: [file("a")] };
    const setup = await officer.at(({ signer }) => signer.setup);
    const message = signMessage(setup, newSigningKey(stage.context.random), "pages", body);
    expect(await stage.box.send(officer.manifest, message)).toMatchObject({ reason: "bad-signature" });
  });

  test("shows an upgrade to the monitor and in the verified record", async () => {
    const older = build.list.map((each) => (each.name === "booth.html" ? file(each.name) : each));
    await publish(older);
    expect((await round()).differences).toMatchObject([
      {
        kind: "board",
        expected: digest,
        found: pagesDigest(older),
        problem: { code: "other-list", params: { count: 1, examples: "booth.html" } },
      },
    ]);
    expect((await office("record-pages")).stdout).toContain("now records");
    expect((await office("record-pages")).stdout).toContain("already");
    expect((await round()).verdict).toBe("same");

    await officer.at(({ signer }) => closeAs(signer, stage.box));
    await publish(older);
    await officer.attend();
    await expect(publish(build.list)).rejects.toMatchObject(refusal("out-of-turn"));

    const record = join(stage.folder, "board.jsonl");
    writeFileSync(record, await (await fetch(`${stage.url}/api/elections/${id}/board`)).text());
    const { status, stdout } = await ostrakonInProcess(["verify", record]);
    const told = [...stdout.matchAll(/(\w+) the pages' code.*digest (\w+)/g)].map(([, ...parts]) => parts);
    expect([status, ...told]).toEqual([
      0,
      ["Recorded", digest],
      ["Changed", pagesDigest(older)],
      ["Changed", digest],
      ["Changed", pagesDigest(older)],
    ]);
  });
});
