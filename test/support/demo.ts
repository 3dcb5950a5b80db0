import { expect } from "@playwright/test";
import { metric, ostrakon, ostrakonServer } from "./command.js";

/** `ostrakon demo` and its three elections. `work` gives the powers that each exp-server has computed. */
export async function startDemo() {
  const demo = await ostrakonServer(["demo"], { count: 2 });
  const [small, large, town] = await (await fetch(`${demo.url}/api/demo`)).json();
  const servers = small.manifest.expServers;
  const work = () => Promise.all(servers.map((url) => metric(url, "ostrakon_modexps_total")));
  return { demo, small, large, town, servers, work };
}

/** Closes an election on the demo's page, reads its chart and verifies its record. Gives the record's folder. */
export async function expectCount(page, name, { rows, counts }) {
  const card = page.getByRole("region", { name });
  await card.getByRole("button", { name: "Close the election" }).click();
  await expect(card.getByRole("status")).toContainText("Guardians 1 and 3 of 3", { timeout: 120_000 });
  for (const row of rows)
    await expect(card.getByRole("row", { name: new RegExp(`^${row.replace(/[()]/g, "\\$&")}`) })).toBeVisible();
  const [, folder] = /verify (\S+)/.exec(await card.locator("code").innerText());
  const { status, stdout } = await ostrakon(["verify", folder, "--json"]);
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { valid: true, counts }]);
  return folder;
}
