import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Engine } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import { BoxClient, CodeServiceClient } from "@ostrakon/protocol";
import { startService, type ServiceOptions } from "@ostrakon/server-kit";
import { Children, QUIET } from "../children.js";
import { operatorTokenIn } from "../data-folder.js";
import { demoDrafts } from "../demo/drafts.js";
import { linkOf, mountDemo, type Demo } from "../demo/routes.js";
import type { ListenFlags } from "../options.js";
import { isLoopback, reachable } from "../reachable.js";
import { serviceOptions, stopRequested } from "../serving.js";
import { simulatedRoll } from "../simulation.js";
import { StagedElection } from "../staged-election.js";

const SAMPLE_VOTERS = 6;

interface Workshop {
  readonly flags: ListenFlags;
  readonly tls: ServiceOptions["tls"];
  readonly children: Children;
  readonly engine: Engine;
  readonly folder: string;
}

async function build({ flags, tls, children, engine, folder }: Workshop): Promise<Demo> {
  const { host, tlsCert = "", tlsKey = "" } = flags;
  const asGiven = [...QUIET, "--host", host, ...(tls ? ["--tls-cert", tlsCert, "--tls-key", tlsKey] : [])];
  const data = ["--data", join(folder, "box")];
  const codes = join(folder, "codes");
  const urls = await Promise.all(
    [["serve", ...data], ["code-service", "--data", codes], ["exp-server"], ["exp-server"]].map((c) =>
      children.start([...c, ...asGiven]),
    ),
  );
  const [boxUrl, codesUrl, ...expServers] = urls.map((url) => reachable(url, tls));
  // This process may not trust the certificate or resolve its name, so it then has its own doors to the same databases.
  const isPlain = !tls && isLoopback(boxUrl);
  const box = new BoxClient(isPlain ? boxUrl : await children.start(["serve", ...data, ...QUIET]), fetch);
  const client = isPlain
    ? new CodeServiceClient(codesUrl, fetch, await operatorTokenIn(codes))
    : (await children.startCodeService(codes)).client;
  const canOutsource = isPlain || tls !== undefined;
  if (!canOutsource)
    console.error("Shares travel only over HTTPS, so without --tls-cert all work stays in the browser.");

  const stage = {
    context: { engine, random: createRandom() },
    box,
    operatorToken: await operatorTokenIn(data[1]),
    codeService: { url: codesUrl, client },
  };
  const elections = await Promise.all(
    demoDrafts(canOutsource ? expServers : []).map((draft) =>
      StagedElection.open(stage, draft, simulatedRoll(stage.context.random, draft, SAMPLE_VOTERS)),
    ),
  );
  return { box, boxUrl, elections, folder };
}

export async function demo(flags: ListenFlags): Promise<void> {
  const stopping = stopRequested();
  const options = await serviceOptions("demo", flags);
  let announce!: (demo: Demo) => void;
  const ready = new Promise<Demo>((resolve) => (announce = resolve));
  const service = await startService(options, (app) => {
    mountDemo(app, ready);
  });
  const [engine, folder] = await Promise.all([createEngine(), mkdtemp(join(tmpdir(), "ostrakon-demo-"))]);
  const children = new Children();
  try {
    const built = await Promise.race([build({ flags, tls: options.tls, children, engine, folder }), stopping]);
    if (!built) return;
    announce(built);
    const [small] = built.elections;
    console.log(reachable(service.url, options.tls));
    console.log(linkOf(built, small, small.voters[0].code));
    console.error("Open the first address for the demo, or the second to vote at once. Ctrl-C stops everything.");
    await stopping;
  } finally {
    await Promise.all([service.stop(0), children.stop(), engine.close()]);
    await rm(folder, { recursive: true, force: true });
  }
}
