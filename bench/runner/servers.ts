/** What outsourcing costs the server, and the client. */
import { groups, postToServer, type OutsourceOptions } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { demandCorrect, timed, type Trial } from "../src/suites/suite.js";
import { workloadOf, type Shape } from "../src/suites/workload.js";
import { nativeTrial } from "./native.js";
import { withExpServers } from "./rig.js";
import { apart, bestOf } from "./rounds.js";
import { versus, type Finding } from "./table.js";

const group = groups.ffdhe3072;
const distinct = (count: number): Shape => ({ group, count, fixedBase: false });
const oneBase: Shape = { group, count: 1000, fixedBase: true };

const overHttp = (server: string, shape: Shape): Trial => ({
  async sample(seed) {
    const workload = workloadOf(shape, seed);
    const { jobs, bits } = workload;
    const request = { modulus: shape.group.p, jobs, exponentBits: bits, commonBase: shape.fixedBase };
    const { result, ms } = await timed(() => postToServer(server, request, 60_000));
    demandCorrect(workload.isCorrect(result));
    return { ms: { "": ms } };
  },
});

/** The client's requests hold four jobs of 3072 bits, but only three of 4096, which must share lanes with others. */
const SERVED = [
  { name: "distinct bases, 3072 bits", shape: distinct(100), target: { atMost: 0.5, aim: 0.4 } },
  {
    name: "distinct bases, 4096 bits",
    shape: { ...distinct(100), group: groups.ffdhe4096 },
    target: { atMost: 0.5, aim: 0.4 },
  },
  { name: "one base, 3072 bits", shape: oneBase, target: { atMost: 0.15 } },
];
const BARE_SAMPLE = 40;

export const serverThroughput = (): AsyncIterable<Finding> =>
  withExpServers(1, async function* ([server]) {
    for (const { name, shape, target } of SERVED) {
      const bareLoop = apart(nativeTrial({ ...shape, count: BARE_SAMPLE }, true));
      const [bare, served] = await bestOf([bareLoop, overHttp(server, shape)], 7);
      yield {
        what: `Time against a bare mpz_powm_sec loop, ${name}`,
        where: "HTTP, one thread",
        target,
        ...versus(served.ms.total / shape.count, bare.ms.total / BARE_SAMPLE),
      };
    }
  });

/** Processor time of this whole process, with its workers, for one job. */
async function cpuTrial(shape: Shape, servers?: string[]): Promise<Trial> {
  const onReport: OutsourceOptions["onReport"] = ({ jobs, outsourced }) => {
    if (outsourced < jobs) throw new Error("The servers did not do the work.");
  };
  const engine = await createEngine({
    kernel: "wasm-fma",
    threads: 1,
    outsource: servers && { servers, when: "always", onReport },
  });
  return {
    async sample(seed, warmUp) {
      const workload = workloadOf(warmUp ? { ...shape, count: 50 } : shape, seed);
      const before = process.cpuUsage();
      const results = await engine.exp(group, workload.jobs);
      const { user, system } = process.cpuUsage(before);
      demandCorrect(workload.isCorrect(results));
      return { ms: { "": (user + system) / 1000 / results.length } };
    },
    close: () => engine.close(),
  };
}

export const clientCost = (): AsyncIterable<Finding> =>
  withExpServers(2, async function* (servers) {
    const shapes = [
      { name: "one base", shape: oneBase, atMost: 0.05 },
      { name: "one exponent", shape: { ...distinct(1000), commonExponent: true }, atMost: 0.05 },
      { name: "all distinct", shape: distinct(1000), atMost: 0.333 },
    ];
    const [local, ...remote] = await bestOf(
      [cpuTrial(distinct(1000)), ...shapes.map(({ shape }) => cpuTrial(shape, servers))],
      3,
    );
    for (const [i, { name, atMost }] of shapes.entries()) {
      const what = `Processor time for 1,000 checked jobs against distinct-base ones done locally, ${name}`;
      yield { what, where: "Node, wasm-fma", target: { atMost }, ...versus(remote[i].ms.total, local.ms.total) };
    }
  });
