import { relative } from "node:path";
import { BaseSequencer } from "vitest/node";

/** A file runs at the place of the first pattern that it matches. */
const ORDER = [
  // Closing a database collects garbage, and starting OpenSSL copies page tables. Both are cheap while the heap is small.
  /^test.(dependencies|keystore.(chain|pkcs12)|ballot-box.(backups|serving)|recovery.damage)/,
  // These wait for servers, and the browser tests use that time.
  /^test.(ballot-box.(?!proxies)|exp-server|outsourcing.faults|office.(guides|mail)|cli.guardian|limits)/,
  /^test.(ballot-box|office|recovery|integrity|cli|outsourcing)/,
  // These keep a core busy each, so none is idle once the browser tests have ended. The longest go first.
  /^(test.library|crypto-lib|test.election.(booth-model|return-codes))/,
  /^/,
];

export class Sequencer extends BaseSequencer {
  async sort(files) {
    const placeOf = ({ moduleId }) => ORDER.findIndex((each) => each.test(relative(this.ctx.config.root, moduleId)));
    return (await super.sort(files)).sort((a, b) => placeOf(a) - placeOf(b));
  }
}
