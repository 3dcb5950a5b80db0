import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Express } from "express";
import { PAGE_PATHS, serversOf, type Manifest } from "@ostrakon/protocol";
import { setPagePolicy } from "@ostrakon/server-kit";
import type { BallotBox } from "./box.js";
import { PageFile } from "./page-file.js";
import { otherAddresses, outagesAsPages } from "./plain-pages.js";

/** An asset's name holds its hash, so it may be cached for good. */
const IMMUTABLE = "public, max-age=31536000, immutable";

async function findManifest(box: BallotBox, id: string): Promise<Manifest | undefined> {
  const loaded = await box.findAsLoaded(id);
  // Only a draft can change, so an opened election's booth is served through an outage of the database too.
  const election = loaded?.board.state.phase === "setup" ? await box.demand(id) : loaded;
  return election?.board.state.setup.manifest;
}

/**
 * Serves the pages from `folder` under each election's own paths, scripts included, because a worker may reach only
 * the servers that its script's response names.
 */
export function mountPages(app: Express, box: BallotBox, folder: string): void {
  const assets = new Map(
    readdirSync(join(folder, "assets")).map((name) => [name, new PageFile(join(folder, "assets", name), IMMUTABLE)]),
  );
  for (const [page, path] of Object.entries(PAGE_PATHS)) {
    const html = new PageFile(join(folder, `${page}.html`), "no-cache");
    async function findServers(id: string): Promise<string[]> {
      return serversOf(page, page === "booth" ? await findManifest(box, id.toLowerCase()) : undefined);
    }

    app.get(`/${path}/:election/assets/:name`, async (request, response, next) => {
      const asset = assets.get(request.params.name);
      if (asset) {
        setPagePolicy(response, await findServers(request.params.election));
        await asset.send(request, response);
      } else next();
    });

    app.get(`/${path}/:election`, async (request, response) => {
      if (request.path.endsWith("/")) {
        setPagePolicy(response, await findServers(request.params.election), html.bytes.toString());
        await html.send(request, response);
      } else response.redirect(308, `./${encodeURIComponent(request.params.election)}/`);
    });
  }
  app.use(otherAddresses, outagesAsPages);
}
