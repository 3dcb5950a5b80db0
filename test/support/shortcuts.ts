/**
 * Work that a command does once in its own process, and that a test of many commands in one process need not repeat.
 * None of these changes a result. Each is a hook for `beforeAll`, and returns the function that undoes it.
 */
import crypto from "node:crypto";
import { promisify } from "node:util";
import vm from "node:vm";
import { Pool } from "../../crypto-lib/dist/pool/pool.js";
import { wrap } from "./wrap.js";

/** An engine computes on the caller's thread, unless it is asked for workers. */
export const computeWithoutWorkers = () =>
  wrap(Pool, "start", (start) => (platform, options) => start(platform, { threads: 0, ...options }));

/** Each password is stretched once for each salt and cost. */
export function rememberStretchedPasswords() {
  const known = new Map();
  return wrap(crypto, "scrypt", (scrypt) => (password, salt, length, cost, done) => {
    const id = JSON.stringify([Buffer.from(password), Buffer.from(salt), length, cost]);
    if (!known.has(id)) known.set(id, promisify(scrypt)(password, salt, length, cost));
    known.get(id).then((key) => done(null, Buffer.from(key)), done);
  });
}

/**
 * On Node 20, closing a SQLite database forces a garbage collection, which ends the connection. With this hook it ends at
 * the next ordinary one. The write-ahead log stays until then, so a test that handles the database's file must do without.
 */
export const closeDatabasesLazily = () =>
  wrap(
    vm,
    "runInNewContext",
    (run) =>
      (code, ...rest) =>
        code === "gc()" ? undefined : run(code, ...rest),
  );

export function takeAllShortcuts() {
  const undoers = [computeWithoutWorkers(), rememberStretchedPasswords(), closeDatabasesLazily()];
  return () => undoers.forEach((undo) => undo());
}
