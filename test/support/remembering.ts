import crypto from "node:crypto";
import { Calculator as BuiltCalculator } from "../../crypto-lib/dist/kernels/calculator.js";
import { wrap } from "./wrap.js";

function entryOf(map, key, create = () => new Map()) {
  if (!map.has(key)) map.set(key, create());
  return map.get(key);
}

/**
 * A test's box, office, guardians and verifier all check the same proofs, each with an engine of its own. With this, the
 * engines on this thread share their tables, and compute each power once for each kernel and kind of secret. Workers are not
 * affected, nor is a test that imports the library's source, unless it passes that source's class. Returns the function that undoes it.
 */
export function rememberPowers(Calculator = BuiltCalculator) {
  const { run } = Calculator.prototype;
  const [calculators, known] = [new Map(), new Map()];
  Calculator.prototype.run = async function (task) {
    const calculator = entryOf(calculators, this.kernel.name, () => this);
    if (!task.families) return run.call(calculator, task);
    // A kernel would get such a power wrong, and a remembered one would hide that.
    if (task.families.some(({ exponents }) => exponents.some((e) => e >> BigInt(task.bits))))
      throw new RangeError("An exponent is longer than its task says.");
    const bases = entryOf(entryOf(known, task.domain), [this.kernel.name, task.secret, task.secretBases].join());
    const families = task.families
      .map((family) => ({ ...family, exponents: family.exponents.filter((e) => !entryOf(bases, family.base).has(e)) }))
      .filter(({ exponents }) => exponents.length > 0);
    const powers = (await run.call(calculator, { ...task, families })).values();
    for (const { base, exponents } of families) for (const e of exponents) bases.get(base).set(e, powers.next().value);
    return task.families.flatMap(({ base, exponents }) => exponents.map((e) => bases.get(base).get(e)));
  };
  return () => void (Calculator.prototype.run = run);
}

/** Each Ed25519 signature is verified once. Every reader of a board checks all of its entries. */
export function rememberSignatures() {
  const known = new WeakMap();
  return wrap(crypto, "verify", (verify) => (algorithm, message, key, signature) => {
    if (key.asymmetricKeyType !== "ed25519") return verify(algorithm, message, key, signature);
    const id = [message, signature].map((bytes) => Buffer.from(bytes).toString("hex")).join();
    return entryOf(entryOf(known, key), id, () => verify(algorithm, message, key, signature));
  });
}
