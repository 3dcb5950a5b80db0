import { createRequire } from "node:module";
import { Command } from "commander";
import { declareCheckBallot } from "./check-ballot.js";
import { declareCount } from "./count.js";
import { declareElectionFile } from "./election-file.js";
import { declareExpServer } from "./exp-server.js";
import { declareOffice } from "./office.js";
import { declareGuardian } from "./guardian.js";
import { declareMirror } from "./mirror.js";
import { declareMonitor } from "./monitor.js";
import { checkPaths } from "./path-check.js";
import { declareServers } from "./servers.js";
import { declareTrials } from "./trials.js";
import { declareVerify } from "./verify.js";
import { declareVoterList } from "./voter-list.js";

const { version } = createRequire(import.meta.url)("@ostrakon/cli/package.json") as { version: string };

/** Every command. Each one's code loads only when it runs. */
export function createProgram(): Command {
  const program = new Command("ostrakon")
    .description("Verifiable online voting.")
    .version(version, "--version", "print the version")
    .exitOverride()
    .hook("preAction", checkPaths)
    .showHelpAfterError("Try --help.");

  declareVoterList(program);
  declareElectionFile(program);
  declareOffice(program);
  declareGuardian(program);
  declareVerify(program);
  declareCount(program);
  declareCheckBallot(program);
  declareMonitor(program);
  declareMirror(program);
  declareServers(program);
  declareExpServer(program);
  declareTrials(program);
  return program;
}
