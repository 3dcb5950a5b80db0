import { join } from "node:path";
import express, { type Express, type RequestHandler } from "express";
import { setPagePolicy } from "@ostrakon/server-kit";
import type { Elections } from "./elections.js";

/**
 * Serves the booth from `folder` under each election's own path, scripts included, because a worker may reach only
 * the servers that its script's response names.
 */
export function mountBooth(app: Express, elections: Elections, folder: string): void {
  const policy: RequestHandler<{ election: string }> = async (request, response, next) => {
    const manifest = (await elections.find(request.params.election))?.board.state.setup.manifest;
    const servers = [manifest?.expServers ?? [], manifest?.codeService?.url ?? []].flat();
    setPagePolicy(
      response,
      servers.map((server) => new URL(server).origin),
    );
    next();
  };
  // A built file's name holds its hash.
  app.use("/vote/:election/assets", policy, express.static(join(folder, "assets"), { immutable: true, maxAge: "1y" }));
  app.get("/vote/:election", policy, (request, response) => {
    if (request.path.endsWith("/")) response.set("Cache-Control", "no-cache").sendFile("booth.html", { root: folder });
    else response.redirect(308, `./${encodeURIComponent(request.params.election)}/`);
  });
}
