/** Elections behind real proxies, and what a client says when the proxy answers in the server's place. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { demandAccepted } from "@ostrakon/office";
import { MAX_ROLL_CHANGES } from "@ostrakon/protocol";
import { BoxClient, CodeServiceClient, httpTransport } from "@ostrakon/transport/http";
import { ReturnCodesOffice } from "../../election/office/dist/return-codes/return-codes-office.js";
import { examineShuffle } from "../../election/protocol/dist/formats/1/shuffled/shuffle-rule.js";
import { metric } from "../support/command.js";
import { ballotOf, contestOf, plainRoll, shuffledDraft, startStageWithCodes } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { BARE_NGINX, SHIPPED_CADDY, SHIPPED_NGINX } from "../support/fronts.js";
import { foundElection, guardianStep } from "../support/guardians.js";
import { skipRetryPauses } from "../support/pauses.js";
import { openElection, SMALLEST } from "../support/polling-place.js";
import { closeDatabasesLazily } from "../support/shortcuts.js";

const MIB = 2 ** 20;
const direct = await startStageWithCodes("proxies");
afterAll(() => direct.stop());

beforeAll(closeDatabasesLazily);

async function listen(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** The same servers through `front`. `refused` has the address of each request that was too large. */
async function stageBehind(front, settings) {
  const proxy = await front.start(direct.url, direct.codeService.url, settings);
  const refused = [];
  async function watched(url, init) {
    const response = await fetch(url, init);
    if (response.status === 413) refused.push(url);
    return response;
  }
  const transport = httpTransport(watched);
  const codeService = { url: proxy.codesUrl, client: transport.codeService(proxy.codesUrl, direct.codeToken) };
  return { ...direct, transport, url: proxy.url, box: transport.box(proxy.url), codeService, proxy, refused };
}

const LONGEST_GROUP = "🗳".repeat(64);

/** An election with return codes, whose one voter is in a group with the longest id. */
function openWithCodes(stage) {
  const draft = shuffledDraft("return-codes", { ...SMALLEST, voterGroups: [{ id: LONGEST_GROUP, contests: ["q"] }] });
  return simulate(stage, draft, [{ group: LONGEST_GROUP, weight: 1 }]);
}

/** The largest message that the box takes from the office: a full part of the roll, with the longest group id. */
async function sendLongestRoll(stage, { sign, manifest }) {
  const group = LONGEST_GROUP;
  const credentials = range(MAX_ROLL_CHANGES).map((i) => {
    const [key, returnKey, confirmationKey] = ["0", "a", "b"].map((digit) => String(i).padStart(64, digit));
    return { kind: "code", key, sheet: { returnKey, confirmationKey } };
  });
  const { position } = await sign((signer) =>
    signer.changeRoll(credentials.map((credential) => ({ credential, group, weight: 1 }))),
  );
  const entry = await stage.box.entry(manifest.id, position);
  expect(Buffer.byteLength(JSON.stringify(entry.body))).toBeGreaterThan(MIB);
  expect(entry.body.added.every((voter) => voter.group === group)).toBe(true);
}

for (const front of [SHIPPED_NGINX, SHIPPED_CADDY]) {
  describe.skipIf(front.skip)(front.name, () => {
    test("carries an election with return codes, takes large bodies whole, and hides the metrics", async () => {
      const stage = await stageBehind(front);
      const simulated = await openWithCodes(stage);
      await simulated.vote(simulated.voters[0], { q: ["q0"] });
      expect(await simulated.count([1])).toEqual({ q: { q0: 1, q1: 0 } });
      await sendLongestRoll(stage, await openWithCodes(stage));
      expect(stage.refused).toEqual([]);
      for (const url of [stage.url, stage.codeService.url]) {
        for (const path of ["/metrics", "/METRICS/"]) expect((await fetch(url + path)).status).toBe(404);
      }
      expect(stage.proxy.log.join()).not.toContain("/api/");
      if (front === SHIPPED_NGINX) expect(readFileSync(join(stage.proxy.folder, "access.log"), "utf8")).toBe("");
    });

    test("tells the box a client's address, whatever the client claims", async () => {
      const echo = await listen(({ headers }, response) => response.end(headers["x-forwarded-for"]));
      const { url, codesUrl } = await front.start(echo);
      for (const each of [url, codesUrl]) {
        const answer = await fetch(each, { headers: { "x-forwarded-for": "192.0.2.1" } });
        expect(await answer.text()).toBe("127.0.0.1");
      }
    });
  });
}

describe("within nginx's default limit of 1 MiB", () => {
  test.skipIf(BARE_NGINX.skip)("a long shuffle goes in parts that fit", async () => {
    const stage = await stageBehind(BARE_NGINX);
    const { office, secrets, follow, voteAndClose } = await foundElection(direct, shuffledDraft("mixed", SMALLEST));
    await voteAndClose(range(150).map((i) => ({ q: [i < 60 ? "q0" : "q1"] })));
    const nextMessages = async () => (await guardianStep(stage.context, await follow(), secrets[1]))?.messages ?? [];

    const parts = await nextMessages();
    // The first part is full, so no election has a larger one in this group.
    expect(parts).toHaveLength(2);
    const [{ body }, last] = parts;
    expect(JSON.stringify({ ...last, body: { ...last.body, rows: body.rows } }).length).toBeLessThan(MIB);

    for (let messages = parts; messages.length > 0; messages = await nextMessages())
      for (const message of messages) {
        expect(Buffer.byteLength(JSON.stringify(message))).toBeLessThan(MIB);
        demandAccepted(await stage.box.send(office.manifest, message));
      }
    expect((await follow()).state.counts).toEqual({ q: { q0: 60, q1: 90 } });
    expect(stage.refused).toEqual([]);
  });

  test("the board also takes a larger part, as stored records of format 1 have", async () => {
    const draft = { ...shuffledDraft("mixed", SMALLEST), format: 1 };
    const { office, secrets, follow, voteAndClose } = await foundElection(direct, draft);
    await voteAndClose([{ q: ["q0"] }]);
    await office.beginRound([1]);
    const board = await follow();
    const [{ body }] = (await guardianStep(direct.context, board, secrets[1])).messages;
    const { rows } = body;
    const large = {
      ...body,
      proof: undefined,
      rows: Array(Math.ceil(MIB / JSON.stringify(rows).length) + 1).fill(rows[0]),
    };
    expect(JSON.stringify(large).length).toBeGreaterThan(MIB);
    const round = { ...board.state.tally.round, ballots: [{ group: "all", size: 1000 }] };
    await examineShuffle(round, large).verify(board);
  });

  test("code tables go in requests that fit, whatever their length", async () => {
    const { election, voters, sign } = await simulate(
      direct,
      shuffledDraft("return-codes", { guardians: SMALLEST.guardians }),
      plainRoll(1),
    );
    const [voter] = await sign((signer) => signer.withSheets(direct.context, voters));
    const sizes = [];
    const service = { install() {}, enrol: (_, part) => sizes.push(Buffer.byteLength(JSON.stringify(part))) };
    const office = await sign((signer) => new ReturnCodesOffice({ box: { deposit() {} }, service }, election, signer));
    for (const group of ["all", LONGEST_GROUP]) {
      const issued = Array(4000).fill({ ...voter.issued, forService: { ...voter.issued.forService, group } });
      await office.handOver(election, issued);
    }
    expect(Math.max(...sizes)).toBeLessThanOrEqual(MIB);
  });
});

describe.skipIf(BARE_NGINX.skip)("behind nginx's limit on bodies", () => {
  test("a ballot or a part of the roll that is over the limit goes in pieces", async () => {
    // The lowest limit that takes a piece, since a larger ballot takes seconds to make.
    const stage = await stageBehind(BARE_NGINX, "client_max_body_size 512k;");
    const changes = { group: "electionguard4096", ...ballotOf(contestOf("q", 230, 1, 1)) };
    const { manifest, ballot } = await openElection(direct, 1, changes);
    expect(await stage.box.send(manifest, await ballot())).toMatchObject({ accepted: true });
    await sendLongestRoll(stage, await openWithCodes(stage));
    expect(stage.refused).toHaveLength(2);
    await expect.poll(() => metric(direct.url, "ostrakon_box_queued_bytes")).toBe(0);
  });
});

describe("an answer of the proxy's own", () => {
  test.skipIf(BARE_NGINX.skip)("names its limit on bodies, if that is too low even for pieces", async () => {
    const { manifest, ballot } = await openElection(direct, 1);
    const { url } = await BARE_NGINX.start(direct.url, direct.url, "client_max_body_size 1k;");
    await expect(new BoxClient(url, fetch).send(manifest, await ballot())).rejects.toThrow(
      /behind a proxy that refuses a request of this size \(status 413\)/,
    );
  });

  for (const front of [BARE_NGINX, SHIPPED_CADDY]) {
    test.skipIf(front.skip)(`names a server that is down, behind ${front.name}`, async () => {
      skipRetryPauses();
      const failing = await listen((request) => request.destroy());
      const { url, codesUrl } = await front.start(failing);
      const words = /behind a proxy that cannot reach it \(status 502\)/;
      await Promise.all([
        expect(new BoxClient(url, fetch).board("e")(0).next()).rejects.toThrow(words),
        expect(new CodeServiceClient(codesUrl, fetch).codes("e", { entry: "", signature: "" })).rejects.toThrow(words),
      ]);
    });
  }

  test.skipIf(BARE_NGINX.skip)("names a server that is too slow for it", async () => {
    skipRetryPauses();
    const silent = await listen(() => undefined);
    const { url } = await BARE_NGINX.start(silent, silent, "proxy_read_timeout 20ms;");
    await expect(new BoxClient(url, fetch).key()).rejects.toThrow(/behind a proxy that stopped waiting \(status 504\)/);
  });
});
