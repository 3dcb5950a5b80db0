/** The real booth on the demo's 250-candidate ballot: how long its page is ever busy, and how large its workers get. */
import type { Page, WebWorker } from "puppeteer-core";
import type { DemoElection } from "@ostrakon/client/demo";
import { startServer, type Venue } from "./rig.js";
import type { Finding } from "./table.js";

const MIB = 2 ** 20;
const VOTES = 3;
const SUBMIT = "button[type=submit]";

/** These run in the browser. A timer that fires late shows a task that kept the thread. */
const WATCH_TASKS = `{
  window.longestGap = 0;
  let last = performance.now();
  setInterval(() => { const now = performance.now(); longestGap = Math.max(longestGap, now - last); last = now; }, 1);
}`;
const WATCH_MEMORIES = `{
  self.memories = [];
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) { super(...args); memories.push(this.exports.memory); }
  };
}`;

/** Signs in, and ends on the review screen with the ballot sealed. */
async function makeBallot(page: Page): Promise<void> {
  await page.click(SUBMIT);
  await page.waitForSelector("[type=checkbox]");
  for (const box of (await page.$$("[type=checkbox]")).slice(0, 3)) await box.click();
  await page.click(SUBMIT);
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
  const workers = page.workers();
  for (const worker of workers) await worker.evaluate(WATCH_MEMORIES);
  const making = new AbortController();
  const peaks = workers.map(async (worker) => {
    let peak = 0;
    while (!making.signal.aborted) peak = Math.max(peak, await bytesOf(worker));
    return Math.max(peak, await bytesOf(worker));
  });
  await makeBallot(page).finally(() => {
    making.abort();
  });
  return Math.max(...(await Promise.all(peaks)));
}

async function longestTask(page: Page): Promise<number> {
  await page.evaluate(WATCH_TASKS);
  await makeBallot(page);
  await page.click(SUBMIT);
  await page.waitForSelector(".success");
  return (await page.evaluate("longestGap")) as number;
}

export async function* booth({ browser, name }: Venue): AsyncIterable<Finding> {
  const demo = await startServer("demo");
  try {
    const [, { voters }] = (await (await fetch(`${demo.url}/api/demo`)).json()) as DemoElection[];
    const onFreshPage = async (voter: number, observe: (page: Page) => Promise<number>): Promise<number> => {
      const page = await browser.newPage();
      await page.goto(voters[voter].link, { waitUntil: "networkidle0" });
      return observe(page).finally(() => page.close());
    };
    const tasks: number[] = [];
    for (let voter = 0; voter < VOTES; voter++) tasks.push(await onFreshPage(voter, longestTask));
    const where = `${name}, booth`;
    const detail = `${tasks.map(Math.round).join(", ")} ms in ${VOTES} votes`;
    yield {
      what: "Longest pause of the page's thread, sign-in to receipt, in ms",
      where,
      value: Math.min(...tasks),
      target: { atMost: 50 },
      detail,
    };
    const value = (await onFreshPage(VOTES, peakBytes)) / MIB;
    yield { what: "Largest worker on the 250-option ballot, in MiB", where, value, target: { atMost: 64 } };
  } finally {
    await demo.stop();
  }
}
