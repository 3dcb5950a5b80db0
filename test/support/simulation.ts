/** Simulated elections on a test's stage. */
import { SimulatedElection } from "@ostrakon/simulation";
import { httpTransport } from "@ostrakon/transport/http";
import { withContext } from "../../election/office/dist/context.js";

/** Holds the offices' folders of all tests. global-set-up.js makes and removes it. */
export const officesFolder = () => process.env.TEST_OFFICES_FOLDER;

/** `url` is the box's, or that of a proxy for it. */
export const setupOf = (stage, url = stage.url) => ({
  context: stage.context,
  transport: stage.transport ?? httpTransport(fetch),
  box: { url, token: stage.operatorToken },
  codeService: stage.codeService && { url: stage.codeService.url, token: stage.codeToken },
  folder: officesFolder(),
  pages: stage.pages,
  now: () => new Date(Date.now() + (stage.clock?.aheadMs ?? 0)),
});

/** Gives a function that goes round the office's rules: its `work` gets the folder's `signer`, which signs anything, and `store`. */
export function backDoorTo({ context, transport = httpTransport(fetch) }, folder, now = () => new Date()) {
  const nothing = () => undefined;
  const getEngine = () => context.engine;
  const environment = { folder, kept: {}, transport, now, getEngine, warn: nothing, progress: () => nothing };
  return (work) => withContext(environment, "board", work);
}

/** An open election, whose office and guardians go by the box's clock. `publish` signs any message as its office. */
export async function simulate(stage, draft, roll) {
  const simulated = await SimulatedElection.open(setupOf(stage), draft, roll);
  const enter = backDoorTo(stage, simulated.folder);
  const sign = (work) => enter(({ signer }) => work(signer));
  return Object.assign(simulated, { sign, publish: (kind, body) => sign((signer) => signer.publish(kind, body)) });
}
