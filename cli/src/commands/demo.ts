import type { Draft } from "@ostrakon/office";
import { startService } from "@ostrakon/server-kit";
import { drawRoll, SimulatedElection } from "@ostrakon/simulation";
import { withTrialServers, type TrialSetup } from "../trial/servers.js";
import { demoDrafts, unionDraft } from "../demo/drafts.js";
import { linkOf, mountDemo, type Demo } from "../demo/routes.js";
import type { ListenFlags } from "../options.js";
import { reachable } from "../servers/reachable.js";
import { serviceOptions } from "../servers/serving.js";
import { stopRequested } from "../terminal/stop-request.js";

const SAMPLE_VOTERS = 6;

const openElection = (setup: TrialSetup, draft: Draft): Promise<SimulatedElection> =>
  SimulatedElection.open(setup, draft, drawRoll(setup.context.random, draft, SAMPLE_VOTERS));

async function openElections(setup: TrialSetup): Promise<Demo> {
  const { boxUrl, expServers, folder } = setup;
  if (expServers.length === 0)
    console.error("Shares travel only over HTTPS, so without --tls-cert all work stays in the browser.");
  const elections = await Promise.all(demoDrafts(expServers).map((draft) => openElection(setup, draft)));
  return { boxUrl, elections, folder };
}

export async function demo(flags: ListenFlags): Promise<void> {
  const stopping = stopRequested();
  const options = await serviceOptions("demo", flags);
  let announce!: (demo: Demo) => void;
  const ready = new Promise<Demo>((resolve) => (announce = resolve));
  const service = await startService(options, (app) => {
    mountDemo(app, ready);
  });
  await withTrialServers({ listen: { ...flags, port: 0 }, codeService: true, expServers: true }, async (setup) => {
    const built = await Promise.race([openElections(setup), stopping]);
    if (!built) return;
    const [small] = built.elections;
    console.log(reachable(service.url, options.tls));
    console.log(linkOf(built, small, small.voters[0].code));
    console.error("Open the first address for the demo, or the second to vote at once. Ctrl-C stops everything.");
    // This one opens while the visitor turns to the browser, so that the links do not wait for it.
    const elections = [...built.elections, await openElection(setup, unionDraft())];
    announce({ ...built, elections });
    await stopping;
    for (const { office } of elections) await office.release();
  }).finally(() => service.stop(0));
}
