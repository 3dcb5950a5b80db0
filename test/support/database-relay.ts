/** A TCP relay to PostgreSQL on which connections break. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

export async function databaseRelay(url) {
  const target = new URL(url);
  const links = new Set();
  let nextEntry;
  const server = createServer({ allowHalfOpen: true }, (near) => {
    const far = connect(Number(target.port), target.hostname);
    const link = { near, far, fate: undefined, silent: false };
    links.add(link);
    near.on("data", (bytes) => {
      if (nextEntry && bytes.includes('insert into "entries"')) [link.fate, nextEntry] = [nextEntry, undefined];
      if (link.silent) return;
      const commit = link.fate === "silent-before-commit" ? bytes.indexOf("Q\0\0\0\x0bcommit") : -1;
      link.silent = commit >= 0;
      far.write(link.silent ? bytes.subarray(0, commit) : bytes);
    });
    far.on("data", (bytes) => {
      // "Ready for query, and idle" follows the commit.
      if (link.fate === "answer-lost" && bytes.includes("Z\0\0\0\x05I")) far.destroy();
      else if (!link.silent) near.write(bytes);
    });
    near.on("error", () => undefined).on("end", () => link.silent || far.destroy());
    far.on("error", () => undefined).on("close", () => link.silent || near.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close();
    for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
  });
  return {
    url: url.replace(`:${target.port}/`, `:${server.address().port}/`),
    /** Neither end hears anything more of the connections that exist, as when a firewall forgets them. */
    silence: () => links.forEach((link) => (link.silent = true)),
    /** Breaks the connection that stores the next entry: "answer-lost", or "silent-before-commit". */
    atNextEntry: (fate) => (nextEntry = fate),
  };
}
