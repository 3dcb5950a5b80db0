/** The real booth on the demo's 250-candidate ballot: how long its page is ever busy, and how large its workers get. */
import type { Page, WebWorker } from "puppeteer-core";
import type { DemoElection } from "@ostrakon/client/demo";
import { startServer, type Venue } from "./rig.js";
import type { Finding } from "./table.js";

const MIB = 2 ** 20;
const VOTES = 5;
const SUBMIT = "button[type=submit]";

/** Runs in a worker. */
const WATCH_MEMORIES = `{
  self.memories = [];
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) { super(...args); memories.push(this.exports.memory); }
  };
}`;

/** Signs in, and ends on the review screen with the ballot sealed. */
async function makeBallot(page: Page): Promise<void> {
  await page.locator(SUBMIT).click();
  await page.waitForFunction(`document.querySelectorAll("[type=checkbox]").length === 250`, { polling: 200 });
  await page.locator("[type=checkbox]").click();
  await page.locator(SUBMIT).click();
  await page.waitForSelector("code");
}

/** The heap as reserved, its array buffers, and WebAssembly's memories. */
async function bytesOf(worker: WebWorker): Promise<number> {
  const heap = await worker.client.send("Runtime.getHeapUsage");
  const memories = (await worker.evaluate(
    "memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0)",
  )) as number;
  return heap.totalSize + heap.backingStorageSize + memories;
}

async function peakBytes(page: Page): Promise<number> {
  // The booth starts its workers when the voter first moves.
  await page.mouse.move(10, 10);
  await page.waitForNetworkIdle();
  const workers = page.workers();
  if (workers.length === 0) throw new Error("The booth has started no worker.");
  for (const worker of workers) await worker.evaluate(WATCH_MEMORIES);
  const making = new AbortController();
  const peaks = workers.map(async (worker) => {
    let peak = 0;
    while (!making.signal.aborted) peak = Math.max(peak, await bytesOf(worker));
    return Math.max(peak, await bytesOf(worker));
  });
  const made = makeBallot(page).finally(() => {
    making.abort();
  });
  const [bytes] = await Promise.all([Promise.all(peaks), made]);
  return Math.max(...bytes);
}

interface TraceEvent {
  readonly name: string;
  readonly tid: number;
  /** In microseconds. */
  readonly dur?: number;
  /** The part of that in which the thread had a processor. */
  readonly tdur?: number;
  readonly args?: { readonly name?: string };
}

/** From the browser's own trace. */
async function longestTask(page: Page): Promise<{ clock: number; processor: number }> {
  await page.tracing.start({ categories: ["disabled-by-default-devtools.timeline"] });
  await makeBallot(page);
  await page.locator(SUBMIT).click();
  await page.waitForSelector(".success");
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop())) as {
    traceEvents: TraceEvent[];
  };
  const pages = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
  const tasks = traceEvents.filter(({ name, tid }) => name === "RunTask" && pages.has(tid));
  if (tasks.length === 0) throw new Error("The trace shows no task of the page.");
  const longest = (key: "dur" | "tdur"): number => Math.max(...tasks.map((task) => (task[key] ?? 0) / 1000));
  return { clock: longest("dur"), processor: longest("tdur") };
}

export async function* booth({ browser, name }: Venue): AsyncIterable<Finding> {
  const demo = await startServer("demo");
  try {
    const [, { voters }] = (await (await fetch(`${demo.url}/api/demo`)).json()) as DemoElection[];
    const onFreshPage = async <T>(voter: number, observe: (page: Page) => Promise<T>): Promise<T> => {
      const page = await browser.newPage();
      await page.goto(voters[voter].link, { waitUntil: "networkidle0" });
      return observe(page).finally(() => page.close());
    };
    const tasks: Awaited<ReturnType<typeof longestTask>>[] = [];
    for (let voter = 0; voter < VOTES; voter++) tasks.push(await onFreshPage(voter, longestTask));
    const where = `${name}, booth`;
    for (const by of ["clock", "processor"] as const) {
      const times = tasks.map((task) => task[by]).sort((a, b) => a - b);
      const what = `Longest task on the page's thread from sign-in to receipt, in ms of ${by} time`;
      const detail = `median of ${times.map(Math.round).join(", ")}`;
      yield { what, where, value: times[VOTES >> 1], target: { atMost: 50 }, detail };
    }
    const value = (await onFreshPage(VOTES, peakBytes)) / MIB;
    yield { what: "Largest worker on the 250-option ballot, in MiB", where, value, target: { atMost: 64 } };
  } finally {
    await demo.stop();
  }
}
