import { rmSync } from "node:fs";
import { startStageWithCodes } from "./election.js";

let starting;

/**
 * One box and code service for all the files that a Playwright worker runs, which end with that process. A test must
 * neither stop nor restart them, and must put their clock back.
 */
export function sharedStage() {
  starting ??= startStageWithCodes("browser tests").then((stage) => {
    process.once("exit", () => rmSync(stage.folder, { recursive: true, force: true }));
    return stage;
  });
  return starting;
}
