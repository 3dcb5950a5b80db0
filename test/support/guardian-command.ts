import { spawn } from "node:child_process";
import { randomBytes, scryptSync } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { canonicalJson, digestOf } from "@ostrakon/protocol/encoding";
import { root } from "./command.js";

export const PASSWORD = "five quite unrelated plain words";

/** A key file as docs/guardian.md describes it, at the lowest cost that is accepted, which opens four times as fast. */
export function quickKeyFile({ seed, teamHash, ...open }) {
  const pinned = { ...open, [open.format === 1 ? "manifestHash" : "team"]: teamHash };
  const [salt, nonce] = [randomBytes(16), randomBytes(24)];
  const cost = { N: 2 ** 15, r: 8, p: 1 };
  const scrypt = { ...cost, salt: salt.toString("hex") };
  const header = { kind: "ostrakon guardian key", ...pinned, scrypt, nonce: nonce.toString("hex") };
  const key = scryptSync(PASSWORD, salt, 32, { ...cost, maxmem: 2 ** 26 });
  const sealed = xchacha20poly1305(key, nonce, Buffer.from(canonicalJson(header))).encrypt(Buffer.from(seed, "hex"));
  const file = { ...header, sealedSeed: Buffer.from(sealed).toString("hex") };
  return JSON.stringify({ ...file, checksum: digestOf(file) });
}

/** A guardian who uses the command, with a folder of its own in `parent`. */
export function guardianByCommand(parent, name) {
  const folder = mkdtempSync(join(parent, "guardian-"));

  function start(args, env = { OSTRAKON_PASSWORD: PASSWORD }) {
    const child = spawn(process.execPath, [join(root, "api/ostrakon.js"), "guardian", ...args], {
      cwd: folder,
      env: { ...process.env, ...env },
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (output[stream] += text));
    const ended = once(child, "close").then(([status]) => ({ status, ...output }));
    return Object.assign(ended, { output, kill: () => child.kill("SIGKILL") });
  }

  return {
    folder,
    keyFile: join(folder, "guardian-key.json"),
    start,
    attend: (...flags) => start(["attend", ...flags]),
    /** Gives the card. */
    join: async (link) => /^guardian-\S+$/m.exec((await start(["join", link, "--name", name])).stdout)?.[0],
  };
}
