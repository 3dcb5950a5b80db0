import { createHash } from "node:crypto";
import { serialize } from "node:v8";

/** Computes each batch once. Audits of boards that begin alike would otherwise repeat the same powers. */
export function remembering(engine) {
  const known = new Map();
  const once =
    (method) =>
    async (group, jobs, options = {}) => {
      const batch = serialize([method, group.name, jobs, options.bits, options.untrusted]);
      const key = createHash("sha256").update(batch).digest("hex");
      if (known.has(key)) options.onProgress?.(jobs.length, jobs.length);
      else known.set(key, await engine[method](group, jobs, options));
      return [...known.get(key)];
    };
  return { threads: engine.threads, exp: once("exp"), multiExp: once("multiExp") };
}

/** Makes the stage's own engine remember, so that its box, office, guardians and verifier share the powers of each proof. */
export function withRemembering(stage) {
  const { engine } = stage.context;
  const { exp, multiExp } = remembering({ exp: engine.exp.bind(engine), multiExp: engine.multiExp.bind(engine) });
  Object.assign(engine, { exp, multiExp });
  return stage;
}
