import { join } from "node:path";
import express, { type Express } from "express";
import type { DemoElection } from "@ostrakon/client/demo";
import { SHEET_POLICY, sheetPages } from "@ostrakon/office";
import { credentialOf, fingerprintOf, parseManifest, votingLink } from "@ostrakon/protocol";
import { Problem, setPagePolicy } from "@ostrakon/server-kit";
import type { BoxPort } from "@ostrakon/transport";
import { mountBenchPages } from "../servers/bench-pages.js";
import { writeRecord } from "../files/record.js";
import { pagesOf } from "../servers/built-pages.js";
import type { StagedElection } from "../trial/staged-election.js";
import { verifyLine } from "./verify-line.js";

export interface Demo {
  readonly box: BoxPort;
  /** As a browser reaches the box. */
  readonly boxUrl: string;
  readonly elections: readonly StagedElection[];
  readonly folder: string;
}

/** The second guardian stays away. */
const QUORUM = [1, 3];

export const linkOf = ({ boxUrl }: Demo, { election }: StagedElection, code?: string): string =>
  votingLink(boxUrl, election.manifest.id, fingerprintOf(election), code);

function stagedIn({ elections }: Demo, id: string): StagedElection {
  const staged = elections.find(({ election }) => election.manifest.id === id);
  if (!staged) throw new Problem(404, "unknown-election", "The demo has no such election.");
  return staged;
}

/** The demo's own page and what it calls. The booth is served by the box, as in a real election. */
export function mountDemo(app: Express, ready: Promise<Demo>): void {
  const records = new Map<string, string>();
  const counting = new Map<string, Promise<void>>();

  async function describe(demo: Demo, staged: StagedElection): Promise<DemoElection> {
    const { id } = staged.election.manifest;
    const status = await demo.box.status(id);
    const voters = staged.voters.map(async ({ code, issued }, i) => {
      const voter = await demo.box.voter(id, credentialOf(id, code).public);
      const voted = Boolean(issued ? voter?.confirmed : voter?.tracker);
      return { code, link: linkOf(demo, staged, code), voted, sheet: issued && `sheets/${id}/${i}` };
    });
    const folder = records.get(id);
    const download = `${demo.boxUrl}/api/elections/${id}/board`;
    return {
      manifest: parseManifest(status?.manifest),
      booth: linkOf(demo, staged),
      open: status?.phase === "open",
      voters: await Promise.all(voters),
      result:
        status?.counts && folder
          ? {
              counts: status.counts,
              groups: status.groups,
              invalid: status.invalid,
              quorum: QUORUM,
              command: verifyLine(folder),
              download,
            }
          : undefined,
    };
  }

  async function count(demo: Demo, staged: StagedElection): Promise<void> {
    const { id } = staged.election.manifest;
    const folder = join(demo.folder, `record-${id.slice(0, 8)}`);
    await staged.count(QUORUM);
    await writeRecord(demo.box.board(id), folder);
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
    const staged = stagedIn(demo, id);
    const work = counting.get(id) ?? count(demo, staged).finally(() => counting.delete(id));
    counting.set(id, work);
    await work;
    response.json(await describe(demo, staged));
  });

  app.get("/sheets/:election/:voter", async ({ params }, response) => {
    const demo = await ready;
    const staged = stagedIn(demo, params.election);
    const sheet = staged.voters.find((_, i) => String(i) === params.voter)?.issued?.sheet;
    if (!sheet) throw new Problem(404, "not-found", "The demo has no such code sheet.");
    response.set({ "Content-Security-Policy": SHEET_POLICY, "Cache-Control": "no-store" });
    response.send([...sheetPages(staged.election.manifest, linkOf(demo, staged), [sheet])].join(""));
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
