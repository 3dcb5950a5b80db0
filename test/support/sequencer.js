import { relative } from "node:path";
import { BaseSequencer } from "vitest/node";

/**
 * A file belongs to the first pattern that it matches. That pattern's files are spread evenly over a part of the queue,
 * which runs from 0 to 1.
 */
const SPANS = [
  // Closing a database collects garbage, and starting OpenSSL copies page tables. Both are cheap while the heap is small.
  [/^test.(dependencies|keystore.(chain|pkcs12)|ballot-box.(backups|serving)|recovery.damage)/, 0, 0.1],
  // These wait for servers. Side by side they would leave a core idle, and at the end they would hold up the run.
  [/^test.(ballot-box|exp-server|outsourcing.faults|office.(guides|mail)|cli.guardian|limits)/, 0.05, 0.8],
  // These keep a core busy each, so none is idle once the browser tests have ended.
  [/^(test.library|crypto-lib.src.(kernels.kernels|proofs.proofs|groups|shuffle|engine))/, 0.9, 1],
  [/^/, 0, 0.9],
];

export class Sequencer extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    const spanOf = ({ moduleId }) => SPANS.find(([pattern]) => pattern.test(relative(this.ctx.config.root, moduleId)));
    const placed = SPANS.flatMap((span) => {
      const [own, [, start, end]] = [sorted.filter((file) => spanOf(file) === span), span];
      return own.map((file, i) => ({ file, place: start + ((end - start) * i) / own.length }));
    });
    return placed.sort((a, b) => a.place - b.place).map(({ file }) => file);
  }
}
