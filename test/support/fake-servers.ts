import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { bitLength } from "@ostrakon/crypto-lib";
import { createEngine, createPool } from "@ostrakon/crypto-lib/engine";
import { seededRandom } from "./seeded.js";
import { fromHex } from "./vectors.js";

/**
 * Exp-servers of the test's own, on loopback. Each keeps what it is sent. Its `behave` gets the true answers and may
 * change them, or return true after dealing with the response itself.
 */
export async function fakeServers(count) {
  const pool = await createPool({ threads: 0 });
  const start = async () => {
    const fake = { requests: [], behave: undefined };
    const server = createServer(async (request, response) => {
      response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Access-Control-Allow-Headers", "*");
      const body = await text(request).catch(() => "");
      if (!body) return void response.end();
      const { b, modexps, m = modexps[0].m } = JSON.parse(body);
      const jobs = modexps.map((job) => ({ base: fromHex(job.b ?? b), exponent: fromHex(job.e) }));
      const { behave } = fake;
      const number = fake.requests.push({
        jobs,
        bytes: body.length,
        headers: request.headers,
        path: request.url,
        at: Date.now(),
      });
      const [p, bits] = [fromHex(m), bitLength(jobs.reduce((all, { exponent }) => all | exponent, 1n))];
      const answers = await pool
        .powers({ domain: p, jobs, bits, secretBases: false, secretExponents: false })
        .catch(() => []);
      if ((await behave?.({ answers, jobs, p, number, response })) === true) return;
      response.end(JSON.stringify({ modexps: answers.map((answer) => ({ r: answer.toString(16) })) }));
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    return Object.assign(fake, { url: `http://127.0.0.1:${server.address().port}`, server });
  };
  const all = await Promise.all(Array.from({ length: count }, start));
  const engines = [];

  return {
    all,
    /** An engine on the first `size` servers, and the list that its reports go to. */
    async engine(size, outsource = {}, options = {}) {
      const reports = [];
      const servers = all.slice(0, size).map(({ url }) => url);
      const random = seededRandom(`engine ${engines.length}`);
      const settings = { servers, when: "always", onReport: (report) => reports.push(report), ...outsource };
      engines.push(await createEngine({ threads: 0, random, outsource: settings, ...options }));
      return { engine: engines.at(-1), reports };
    },
    async reset() {
      await Promise.all(engines.map((engine) => engine.close()));
      for (const fake of all) Object.assign(fake, { requests: [], behave: undefined });
    },
    async stop() {
      for (const { server } of all) server.close().closeAllConnections();
      await pool.close();
    },
  };
}
