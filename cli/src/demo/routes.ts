import { join } from "node:path";
import express, { type Express } from "express";
import type { DemoElection } from "@ostrakon/client/demo";
import { SHEET_POLICY, sheetPages } from "@ostrakon/office";
import { credentialOf, fingerprintOf, votingLink } from "@ostrakon/protocol";
import { HttpError, setPagePolicy } from "@ostrakon/server-kit";
import type { SimulatedElection } from "@ostrakon/simulation";
import { writeRecord } from "../files/record.js";
import { mountBenchPages } from "../servers/bench-pages.js";
import { pagesOf } from "../servers/built-pages.js";
import { verifyLine } from "./verify-line.js";

export interface Demo {
  /** The box's address as a browser reaches it. */
  readonly boxUrl: string;
  readonly elections: readonly SimulatedElection[];
  readonly folder: string;
}

/** The second guardian stays away. */
const QUORUM = [1, 3];

export const linkOf = ({ boxUrl }: Demo, { election }: SimulatedElection, code?: string): string =>
  votingLink(boxUrl, election.manifest.id, fingerprintOf(election), code);

function findElection({ elections }: Demo, id: string): SimulatedElection {
  const simulated = elections.find(({ election }) => election.manifest.id === id);
  if (!simulated) throw new HttpError(404, "unknown-election", "The demo has no such election.");
  return simulated;
}

/** The demo's own page and what it calls. The booth is served by the box, as in a real election. */
export function mountDemo(app: Express, ready: Promise<Demo>): void {
  const records = new Map<string, string>();
  const counting = new Map<string, Promise<void>>();

  async function describe(demo: Demo, simulated: SimulatedElection): Promise<DemoElection> {
    const { id } = simulated.manifest;
    const status = await simulated.box.status(id);
    const voters = simulated.voters.map(async ({ code, sheet }, i) => {
      const voter = await simulated.box.voter(id, credentialOf(id, code).public);
      const voted = Boolean(sheet ? voter?.confirmed : voter?.tracker);
      return { code, link: linkOf(demo, simulated, code), voted, sheet: sheet && `sheets/${id}/${i}` };
    });
    const { counts, groups = [], withheld, accepted, withdrawn, details, lot, invalid } = status ?? {};
    const folder = records.get(id);
    const download = `${demo.boxUrl}/api/elections/${id}/board`;
    return {
      manifest: simulated.manifest,
      booth: linkOf(demo, simulated),
      open: status?.phase === "open",
      voters: await Promise.all(voters),
      result:
        counts && folder
          ? {
              findings: { counts, groups, withheld, accepted, withdrawn, details, lot },
              invalid,
              quorum: QUORUM,
              command: verifyLine(folder),
              download,
            }
          : undefined,
    };
  }

  async function count(demo: Demo, simulated: SimulatedElection): Promise<void> {
    const { id } = simulated.manifest;
    const folder = join(demo.folder, `record-${id.slice(0, 8)}`);
    await simulated.count(QUORUM);
    await simulated.office.exportRecord((lines) => writeRecord(folder, lines));
    records.set(id, folder);
  }

  app.get("/api/demo", async (_request, response) => {
    const demo = await ready;
    response
      .set("Cache-Control", "no-store")
      .json(await Promise.all(demo.elections.map((each) => describe(demo, each))));
  });

  // Another site cannot send this, since it cannot read the election's id.
  app.post("/api/demo/:election/count", async (request, response) => {
    const demo = await ready;
    const id = request.params.election;
    const simulated = findElection(demo, id);
    const work = counting.get(id) ?? count(demo, simulated).finally(() => counting.delete(id));
    counting.set(id, work);
    await work;
    response.json(await describe(demo, simulated));
  });

  app.get("/sheets/:election/:voter", async ({ params }, response) => {
    const demo = await ready;
    const simulated = findElection(demo, params.election);
    const sheet = simulated.voters.find((_, i) => String(i) === params.voter)?.sheet;
    if (!sheet) throw new HttpError(404, "not-found", "The demo has no such code sheet.");
    response.set({ "Content-Security-Policy": SHEET_POLICY, "Cache-Control": "no-store" });
    response.send([...sheetPages(simulated.manifest, linkOf(demo, simulated), [sheet])].join(""));
  });

  mountBenchPages(app, "/bench");
  app.use((_request, response, next) => {
    setPagePolicy(response);
    next();
  });
  app.use("/assets", express.static(join(pagesOf("client"), "assets")));
  app.get("/", (_request, response) => {
    response.sendFile("demo.html", { root: pagesOf("client") });
  });
}
