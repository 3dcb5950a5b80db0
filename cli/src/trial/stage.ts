/** The servers behind a demo, a preview, a rehearsal or an estimate. They are real ones, and leave nothing behind. */
import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CodeServicePort } from "@ostrakon/transport";
import { BoxClient, CodeServiceClient } from "@ostrakon/transport/http";
import { Children, QUIET } from "./children.js";
import { withContext } from "../context.js";
import { operatorTokenIn } from "../servers/data-folder.js";
import type { ListenFlags } from "../options.js";
import { ownPages } from "../servers/own-pages.js";
import { isLoopback, reachable } from "../servers/reachable.js";
import { serviceOptions } from "../servers/serving.js";
import { cleanUpAtExit } from "../terminal/clean-up.js";
import type { Stage } from "./staged-election.js";

export interface TrialStage extends Stage {
  /** As a browser reaches the box. */
  readonly boxUrl: string;
  /** Empty unless they were asked for, and a browser may send shares to them. */
  readonly expServers: string[];
  /** Is removed at the end. */
  readonly folder: string;
}

export interface Wanted {
  /** The port is the box's. The default is a free one on loopback. */
  readonly listen?: ListenFlags;
  readonly codeService: boolean;
  readonly expServers?: boolean;
}

async function startServers(
  children: Children,
  folder: string,
  { listen = { host: "127.0.0.1", port: 0 }, ...wanted }: Wanted,
): Promise<Omit<TrialStage, "context">> {
  const { tls } = await serviceOptions("trial", listen);
  const { host, port, tlsCert = "", tlsKey = "" } = listen;
  const asGiven = [...QUIET, "--host", host, ...(tls ? ["--tls-cert", tlsCert, "--tls-key", tlsKey] : [])];
  const start = async (command: string, ...flags: string[]): Promise<string> =>
    reachable(await children.start([command, ...asGiven, ...flags]), tls);
  const [data, codes] = [join(folder, "box"), join(folder, "codes")];
  const [boxUrl, codesUrl, ...expServers] = await Promise.all([
    start("box", "--data", data, "--port", String(port)),
    wanted.codeService ? start("code-service", "--data", codes) : undefined,
    ...(wanted.expServers ? [start("exp-server"), start("exp-server")] : []),
  ]);
  // This process may not trust the certificate or resolve its name, so it then has its own doors to the same databases.
  const isPlain = !tls && isLoopback(boxUrl);
  const box = new BoxClient(isPlain ? boxUrl : await children.start(["box", "--data", data, ...QUIET]), fetch);
  const clientFor = async (url: string): Promise<CodeServicePort> =>
    isPlain
      ? new CodeServiceClient(url, fetch, await operatorTokenIn(codes))
      : (await children.startCodeService(codes)).client;
  return {
    box,
    boxUrl,
    operatorToken: await operatorTokenIn(data),
    codeService: codesUrl === undefined ? undefined : { url: codesUrl, client: await clientFor(codesUrl) },
    expServers: isPlain || tls ? expServers : [],
    pages: ownPages().list,
    folder,
  };
}

export async function onTrialStage<T>(wanted: Wanted, work: (stage: TrialStage) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "ostrakon-trial-"));
  cleanUpAtExit(() => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  const children = new Children();
  try {
    const servers = await startServers(children, folder, wanted);
    return await withContext((context) => work({ ...servers, context }));
  } finally {
    await children.stop();
  }
}
