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
    const request = { modulus: group.p, jobs: workload.jobs, exponentBits: workload.bits, commonBase: shape.fixedBase };
    const { result, ms } = await timed(() => postToServer(server, request, 60_000));
    demandCorrect(workload.isCorrect(result));
    return { ms: { "": ms } };
  },
});

export const serverThroughput = (): AsyncIterable<Finding> =>
  withExpServers(1, async function* ([server]) {
    const trials = [
      apart(nativeTrial(distinct(100), true)),
      overHttp(server, distinct(100)),
      overHttp(server, oneBase),
    ];
    const [bare, spread, tabled] = (await bestOf(trials, 7)).map(({ ms }) => ms.total);
    const [what, where] = ["Time against a bare mpz_powm_sec loop", "HTTP, one thread"];
    yield { what: `${what}, distinct bases`, where, target: { atMost: 0.5, aim: 0.4 }, ...versus(spread / 100, bare / 100) };
    yield { what: `${what}, one base`, where, target: { atMost: 0.1 }, ...versus(tabled / 1000, bare / 100) };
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
