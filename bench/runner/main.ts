/** `npm run bench [section...]`: prints Markdown tables, and exits with 1 if a target is missed. */
import { availableParallelism, cpus } from "node:os";
import { loadGmpAddon } from "@ostrakon/crypto-lib/gmp";
import { booth } from "./booth.js";
import { curves, curveTables } from "./curves.js";
import { flood } from "./election/flood.js";
import { ranked } from "./election/ranked.js";
import { roll } from "./election/roll.js";
import { election } from "./election/section.js";
import { inBrowser, inNode, lanes, scaling } from "./kernels.js";
import { office } from "./office/section.js";
import { outsourcing } from "./outsourcing.js";
import { overload } from "./overload.js";
import { returnCodes } from "./return-codes.js";
import { shuffles } from "./shuffle.js";
import { clientCost, serverThroughput } from "./servers.js";
import { launchBrowser, startServer, type Venue } from "./rig.js";
import { passes, printFinding, printHeading, type Finding } from "./table.js";
import { curveTiming, timing } from "./timing.js";

type Section = () => AsyncIterable<Finding>;

const BROWSERS = { chrome: process.env.OSTRAKON_CHROMIUM, firefox: process.env.OSTRAKON_FIREFOX };

/** A section that runs with the benchmark pages open in a browser, and with nothing else running. */
const using = (kind: keyof typeof BROWSERS, measure: (venue: Venue) => AsyncIterable<Finding>): Section =>
  async function* () {
    const [name, path] = [kind === "chrome" ? "Chromium" : "Firefox", BROWSERS[kind]];
    if (!path) {
      yield { what: "Everything", where: name, value: undefined, detail: `${name} was not found` };
      return;
    }
    const [pages, browser] = await Promise.all([startServer("bench"), launchBrowser(kind, path)]);
    try {
      const page = await browser.newPage();
      await page.goto(pages.url);
      yield* measure({ name: `${name} ${/\d+/.exec(await browser.version())?.[0] ?? ""}`, browser, page });
    } finally {
      await Promise.all([browser.close(), pages.stop()]);
    }
  };

const SECTIONS: Readonly<Record<string, Section>> = {
  chromium: using("chrome", (venue) => inBrowser(venue, true)),
  lanes,
  node: inNode,
  scaling: using("chrome", scaling),
  curves: using("chrome", curves),
  "curve-tables": using("chrome", curveTables),
  "return-codes": using("chrome", returnCodes),
  shuffle: shuffles,
  election,
  ranked,
  roll,
  flood,
  office,
  booth: using("chrome", booth),
  firefox: using("firefox", (venue) => inBrowser(venue, false)),
  timing,
  "curve-timing": curveTiming,
  server: serverThroughput,
  client: clientCost,
  overload,
  outsourcing: using("chrome", outsourcing),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (!wanted.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  process.exit(2);
}

const machine = `${cpus()[0].model}, ${availableParallelism()} cores`;
console.log(`${machine}, Node ${process.versions.node}, GMP ${loadGmpAddon().version}`);
for (const name of wanted) {
  printHeading(name);
  for await (const finding of SECTIONS[name]()) {
    printFinding(finding);
    if (!passes(finding)) process.exitCode = 1;
  }
}
