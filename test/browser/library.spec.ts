import { join } from "node:path";
import { expect, test } from "@playwright/test";
import express from "express";
import { setPagePolicy, startService } from "@ostrakon/server-kit";
import { groups } from "ostrakon";
import { root } from "../support/command.js";
import { local } from "../support/election.js";
import { referencePower } from "../support/reference.js";

let site;
test.beforeAll(async () => {
  site = await startService(local(), (app) => {
    app.use((_request, response, next) => next(setPagePolicy(response)));
    app.get("/", (_request, response) => response.send("<!doctype html><title>Library</title>"));
    app.use("/any/path", express.static(join(root, "api/browser")));
  });
});
test.afterAll(() => site.stop(0));

test("ostrakon/browser works as a plain folder, under a strict policy, on each kernel", async ({ page }) => {
  await page.goto(site.url);
  const { p, q } = groups.ffdhe3072;
  const jobs = [4n, 9n, p - 5n].map((base, i) => ({ base, exponent: q / BigInt(i + 2) }));
  const wanted = jobs.map(({ base, exponent }) => referencePower(base, exponent, p));
  const run = (kernel) =>
    page.evaluate(
      async ([kernel, jobs]) => {
        const { createEngine, groups } = await import(`${location.origin}/any/path/ostrakon.js`);
        const engine = await createEngine({ kernel, threads: 2 });
        const curve = groups.ristretto255;
        const [point] = await engine.exp(curve, [{ base: curve.g, exponent: 2n }]);
        const doubles = curve.equals(point, curve.mul(curve.g, curve.g));
        const result = {
          kernel: engine.kernel,
          threads: engine.threads,
          doubles,
          powers: await engine.exp(groups.ffdhe3072, jobs),
        };
        await engine.close();
        return result;
      },
      [kernel, jobs],
    );
  for (const [asked, kernel = asked] of [["auto", "wasm-fma"], ["bigint"]]) {
    expect(await run(asked)).toEqual({ kernel, threads: 2, doubles: true, powers: wanted });
  }
  await expect(run("gmp")).rejects.toThrow("runs only in Node");
});
