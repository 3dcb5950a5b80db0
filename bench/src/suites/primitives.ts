import type { KernelChoice } from "@ostrakon/crypto-lib";
import { engineTrial, ON_THE_ENGINE, RSA } from "./public-key.js";
import { demandCorrect, listIn, seeded, type Case, type Settings, type Trial } from "./suite.js";
import { inputsFrom, LIBRARIES, SYMMETRIC, type Library } from "./symmetric.js";

/** Long enough for a browser's coarse clock. */
const SAMPLE_MS = 40;
const KERNELS: Readonly<Partial<Record<string, KernelChoice>>> = { ostrakon: "auto", jsbn: "jsbn" };

/** Each library answers to another. */
const symmetricTrial = (name: string, operation: keyof Library): Trial => ({
  async sample(seed) {
    const random = seeded(seed);
    const inputs = inputsFrom((count) => random.bytes(count));
    const [own, other] = [name, name === "ostrakon" ? "sjcl" : "ostrakon"].map((each) =>
      LIBRARIES[each][operation](inputs),
    );
    const results: unknown[] = [];
    const began = performance.now();
    do results.push(await own.run());
    while (performance.now() - began < SAMPLE_MS);
    const ms = (performance.now() - began) / results.length;
    const expected = other.hex(other.run());
    demandCorrect(results.every((result) => own.hex(result) === expected));
    return { ms: { "": ms } };
  },
});

export function cases(settings: Settings): Case[] {
  const each = (work: string, opener: (name: string) => Case["open"] | undefined | false): Case[] =>
    listIn(settings.contenders).flatMap((contender) => {
      const open = opener(contender);
      return open ? [{ contender, work, open }] : [];
    });
  return [
    ...SYMMETRIC.flatMap((operation) =>
      each(operation, (name) => name in LIBRARIES && (() => Promise.resolve(symmetricTrial(name, operation)))),
    ),
    ...Object.entries(ON_THE_ENGINE).flatMap(([work, round]) =>
      each(work, (name) => {
        const kernel = KERNELS[name];
        return kernel && (() => engineTrial(kernel, round));
      }),
    ),
    ...each("RSA-OAEP", (name) => RSA[name]),
  ];
}
