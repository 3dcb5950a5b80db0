/** A process that sends one body again and again, as fast as it is answered, and ignores `Retry-After`. */
import { once } from "node:events";
import { Agent, request, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";

export interface FloodOrder {
  readonly url: string;
  readonly body: string;
  readonly localAddress: string;
  readonly connections: number;
}

/** How many answers had each status. */
export type FloodReport = Partial<Record<number, number>>;

const MAX_FLOOD_MS = 600_000;
const report: FloodReport = {};

async function sendOnce({ url, body }: FloodOrder, agent: Agent): Promise<void> {
  const [response] = (await once(request(url, { method: "POST", agent }).end(body), "response")) as [IncomingMessage];
  await text(response);
  const { statusCode: status = 0 } = response;
  report[status] = (report[status] ?? 0) + 1;
}

process.on("disconnect", () => process.exit());
setTimeout(() => process.exit(1), MAX_FLOOD_MS);

const [order] = (await once(process, "message")) as [FloodOrder];
const agent = new Agent({ keepAlive: true, localAddress: order.localAddress });
await sendOnce(order, agent);
process.on("message", () => process.send?.(report));
process.send?.(report);
await Promise.all(
  Array.from({ length: order.connections }, async () => {
    for (;;) await sendOnce(order, agent);
  }),
);
