import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** The workspaces that the pages are made from. */
export const BELOW = [
  "prng",
  "crypto-lib",
  "intl",
  "locales",
  ...["counting", "protocol", "transport", "guardian"].map((name) => `election/${name}`),
];

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

export const listOf = (folder) =>
  filesIn(folder)
    .filter((name) => name !== "SHA256SUMS")
    .map((name) => {
      const hash = createHash("sha256").update(readFileSync(join(folder, name)));
      return `${hash.digest("hex")}  ${name.replaceAll(sep, "/")}\n`;
    })
    .join("");
