/** The servers behind a demo, a preview or a rehearsal. They are real ones, and leave nothing behind. */
import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SimulationSetup } from "@ostrakon/simulation";
import { httpTransport } from "@ostrakon/transport/http";
import { withCheckers } from "../context.js";
import type { ListenFlags } from "../options.js";
import { ensureOperatorToken } from "../servers/data-folder.js";
import { ownPages } from "../servers/own-pages.js";
import { isLoopback, reachable } from "../servers/reachable.js";
import { serviceOptions } from "../servers/serving.js";
import { cleanUpAtExit } from "../terminal/clean-up.js";
import { Children, QUIET } from "./children.js";

export interface TrialSetup extends SimulationSetup {
  /** The box's address as a browser reaches it. */
  readonly boxUrl: string;
  /** Empty unless they were asked for, and a browser may send shares to them. */
  readonly expServers: string[];
}

export interface WantedServers {
  /** The port is the box's. The default is a free one on loopback. */
  readonly listen?: ListenFlags;
  readonly codeService: boolean;
  readonly expServers?: boolean;
}

async function startServers(
  children: Children,
  folder: string,
  { listen = { host: "127.0.0.1", port: 0 }, ...wanted }: WantedServers,
): Promise<Omit<TrialSetup, "context">> {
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
  // This process may not trust the certificate or resolve its name. It then uses second servers on the same databases.
  const isPlain = !tls && isLoopback(boxUrl);
  const ownBoxUrl = isPlain ? boxUrl : await children.start(["box", "--data", data, ...QUIET]);
  const ownCodesUrl = codesUrl && !isPlain && (await children.start(["code-service", "--data", codes, ...QUIET]));
  const http = httpTransport(fetch);
  return {
    transport: { ...http, codeService: (url, token) => http.codeService(ownCodesUrl || url, token) },
    box: { url: ownBoxUrl, token: await ensureOperatorToken(data) },
    codeService: codesUrl === undefined ? undefined : { url: codesUrl, token: await ensureOperatorToken(codes) },
    boxUrl,
    expServers: isPlain || tls ? expServers : [],
    pages: ownPages(),
    folder,
  };
}

export async function withTrialServers<T>(wanted: WantedServers, work: (setup: TrialSetup) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "ostrakon-trial-"));
  cleanUpAtExit(() => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  const children = new Children();
  try {
    const servers = await startServers(children, folder, wanted);
    return await withCheckers((context, checkers) => work({ ...servers, context, checkers }));
  } finally {
    await children.stop();
  }
}
