/** The curves against libsodium.js and ecc-jsbn, their tables built or shipped, and the large ballot on each group. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { shippedTable, TABLE_SIZES } from "../src/suites/curve-tables.js";
import { cases } from "../src/suites/curves.js";
import { demandCorrect, timed, type Settings, type Trial } from "../src/suites/suite.js";
import { behindLink, LINKS, type Link } from "./link.js";
import { openInPage, type Venue } from "./rig.js";
import { bestOf } from "./rounds.js";
import { ballot } from "./settings.js";
import { figure, versus, type Finding } from "./table.js";

/** As many as one base has in the 250-option ballot. */
const BATCH = "750";
const PAPERS_CURVES = ["p256", "p28224"];
const BALLOT_GROUPS = ["electionguard4096", "electionguard3072", "ristretto255", "p256"];

const AGAINST_LIBSODIUM = [
  { base: "distinct", what: "distinct points", target: { atMost: 0.9, aim: 0.5 } },
  { base: "known", what: "the generator", target: { atMost: 0.7, aim: 0.4 } },
];

type Open = (settings: Settings) => Promise<Trial>;

/** Both sides decode their points and encode their results. */
async function* againstLibsodium(where: string, open: Open): AsyncIterable<Finding> {
  for (const { base, what, target } of AGAINST_LIBSODIUM) {
    const trials = ["libsodium", "ristretto255", "p256"].map((contenders) => open({ contenders, base, batch: BATCH }));
    const [peer, ours, p256] = (await bestOf(trials)).map(({ ms }) => ms.total);
    const work = `Secret scalars on ${what}, against libsodium.js on ristretto255`;
    yield { what: work, where: `${where}, ristretto255`, target, ...versus(ours, peer) };
    yield { what: work, where: `${where}, p256`, ...versus(p256, peer) };
  }
}

async function* inBoth(venue: Venue): AsyncIterable<Finding> {
  yield* againstLibsodium(venue.name, (settings) => openInPage(venue, "curves", settings));
  yield* againstLibsodium("Node", (settings) => cases({ tables: "", ...settings })[0].open());
}

async function* againstEccJsbn(venue: Venue): AsyncIterable<Finding> {
  const [peer, ...ours] = await bestOf(
    ["ecc-jsbn", ...PAPERS_CURVES].map((contenders) =>
      openInPage(venue, "curves", { contenders, base: "known", batch: BATCH }),
    ),
    3,
  );
  for (const [i, curve] of PAPERS_CURVES.entries()) {
    yield {
      what: "Speed against ecc-jsbn on p256, from a table",
      where: `${venue.name}, ${curve}`,
      target: { atLeast: 50 },
      ...versus(peer.ms.total, ours[i].ms.total),
    };
  }
}

/** Over a connection that is already open, as a page's would be. */
async function downloadTrial(link: Link, bytes: Uint8Array): Promise<Trial> {
  const server = createServer((_request, response) => response.end(bytes)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const relay = await behindLink(link, [`http://127.0.0.1:${(server.address() as AddressInfo).port}`]);
  return {
    async sample() {
      const { result, ms } = await timed(async () => (await fetch(relay.urls[0])).arrayBuffer());
      demandCorrect(Buffer.from(result).equals(bytes));
      return { ms: { "": ms } };
    },
    close() {
      relay.close();
      server.close().closeAllConnections();
      return Promise.resolve();
    },
  };
}

async function* tables(venue: Venue): AsyncIterable<Finding> {
  for (const size of TABLE_SIZES) {
    const only = `of ${Math.round(size.bytes / 1000)} kB`;
    const inPage = ["built", "shipped"].map((way) => openInPage(venue, "curves", { tables: way, batch: "1", only }));
    const downloads = LINKS.map((link) => downloadTrial(link, shippedTable(size)));
    const [built, read, ...fetched] = await bestOf([...inPage, ...downloads], 3);
    for (const [i, link] of [{ name: "no download" }, ...LINKS].entries()) {
      const shipped = read.ms.total + (i === 0 ? 0 : fetched[i - 1].ms.total);
      const what = `A table ${only}, shipped against built, ${link.name}`;
      yield { what, where: `${venue.name}, p256`, ...versus(shipped, built.ms.total) };
    }
  }
}

async function* ballots(venue: Venue): AsyncIterable<Finding> {
  const trials = BALLOT_GROUPS.map((group) => openInPage(venue, "ballot", ballot("auto", { group })));
  const found = await bestOf(trials, 3);
  const making = found.map(({ ms }) => ms.prepare + ms["after Cast"]);
  for (const [i, { ms, last }] of found.entries()) {
    yield {
      what: `Making the 250-option ballot, against ${BALLOT_GROUPS[0]}`,
      where: `${venue.name}, ${BALLOT_GROUPS[i]}`,
      value: making[i] / making[0],
      detail: `${figure(making[i])} ms, ${last.note ?? ""}, verified in ${figure(ms.verify)} ms`,
    };
  }
}

async function* ballotAgainstNoble(venue: Venue): AsyncIterable<Finding> {
  const trials = ["auto", "bigint"].map((kernel) =>
    openInPage(venue, "ballot", ballot(kernel, { group: "ristretto255" })),
  );
  const [ours, noble] = (await bestOf(trials)).map(({ ms }) => ms.prepare + ms["after Cast"]);
  yield {
    what: "Making the 250-option ballot, against its powers on @noble/curves",
    where: `${venue.name}, ristretto255`,
    target: { atMost: 0.2, aim: 0.1 },
    ...versus(ours, noble),
  };
}

export async function* curves(venue: Venue): AsyncIterable<Finding> {
  for (const section of [inBoth, ballotAgainstNoble, ballots]) yield* section(venue);
}

/** The questions of UCL's paper. */
export async function* curveTables(venue: Venue): AsyncIterable<Finding> {
  for (const section of [againstEccJsbn, tables]) yield* section(venue);
}
