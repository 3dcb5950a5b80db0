import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

export interface Link {
  readonly name: string;
  readonly roundTripMs: number;
  /** In each direction, shared by all connections. */
  readonly megabits: number;
}

export const LINKS: readonly Link[] = [
  { name: "20 Mbit/s, 50 ms", megabits: 20, roundTripMs: 50 },
  { name: "2 Mbit/s, 200 ms", megabits: 2, roundTripMs: 200 },
];

/** Delivers each chunk when the line has carried it and all before it, half a round trip later. */
function direction({ roundTripMs, megabits }: Link): (from: Socket, to: Socket) => void {
  let freeAt = 0;
  return (from, to) => {
    let delivered = Promise.resolve();
    const later = (bytes: number, deliver: () => void): void => {
      freeAt = Math.max(freeAt, performance.now()) + (8 * bytes) / (1000 * megabits);
      const due = new Promise((arrive) => setTimeout(arrive, freeAt + roundTripMs / 2 - performance.now()));
      delivered = Promise.all([delivered, due]).then(deliver);
    };
    from.on("data", (chunk: Buffer) => {
      later(chunk.length, () => to.write(chunk));
    });
    from.on("close", () => {
      later(0, () => to.end());
    });
    from.on("error", () => to.destroy());
  };
}

/** Loopback addresses that lead to the same servers over a simulated link. */
export async function behindLink(link: Link, servers: readonly string[]): Promise<{ urls: string[]; close(): void }> {
  const [up, down] = [direction(link), direction(link)];
  const relays = servers.map((server) =>
    createServer({ noDelay: true }, (client) => {
      const upstream = connect({ port: Number(new URL(server).port), host: "127.0.0.1", noDelay: true });
      up(client, upstream);
      down(upstream, client);
    }).listen(0, "127.0.0.1"),
  );
  await Promise.all(relays.map((relay) => once(relay, "listening")));
  return {
    urls: relays.map((relay) => `http://127.0.0.1:${(relay.address() as AddressInfo).port}`),
    close() {
      for (const relay of relays) relay.close();
    },
  };
}
