import { range } from "@ostrakon/crypto-lib";
import type { Contest, Manifest2 } from "@ostrakon/protocol";

const title = { en: "Benchmark" };

export const contestOf = (id: string, options: number, choose: Contest["choose"]): Contest => ({
  id,
  title,
  seats: 1,
  choose,
  options: range(options).map((i) => ({ id: `o${i}`, name: title })),
});

/** An election with one voter group, `all`. */
export function manifestOf(own: Pick<Manifest2, "scheme" | "group" | "contests"> & Partial<Manifest2>): Manifest2 {
  const key = "0".repeat(64);
  return {
    format: 2,
    id: "0".repeat(32),
    trial: true,
    languages: ["en"],
    title,
    timezone: "UTC",
    opens: "2000-01-01T00:00:00.000Z",
    closes: "3000-01-01T00:00:00.000Z",
    guardians: { count: 1, quorum: 1 },
    expServers: [],
    credentials: [{ kind: "code" }],
    maxWeight: 1,
    voterGroups: [{ id: "all", contests: own.contests.map(({ id }) => id) }],
    keys: { office: key, box: key },
    minimumBallots: 3,
    weightedTotals: "covered",
    team: { office: key, keys: 2, expires: "3000-01-01T00:00:00.000Z", consent: key + key },
    ...own,
  };
}
