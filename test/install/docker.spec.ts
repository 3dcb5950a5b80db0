// The image, as far as it can be tested without a Docker engine: what gets into it, and its steps on this machine.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { parse } from "yaml";
import { root } from "../support/command.js";
import { otherNodes, versionOf, withCompiler } from "./machines.js";
import { Project } from "./project.js";
import { inScratch, tarball } from "./sources.js";

const linesOf = (name) =>
  readFileSync(join(root, name), "utf8")
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => /^[^#]/.test(line));

/** What follows each `instruction` in the Dockerfile. */
const steps = (instruction) =>
  linesOf("Dockerfile").flatMap((line) =>
    line.startsWith(`${instruction} `) ? line.slice(instruction.length + 1) : [],
  );

test("the build context is this version's tarball, and nothing else is copied", () => {
  const name = basename(tarball());
  expect(linesOf(".dockerignore")).toEqual(["*", `!${name}`]);
  expect([...steps("COPY"), ...steps("ADD")].filter((step) => !step.startsWith("--from="))).toEqual([`${name} .`]);
});

const SECRETS = [
  ...[".env", "operator-token", "guardian.key", "key.pem", "voter.p12", "monday.backup", "userlist.txt"],
  ...["codes.csv", "voters.json", "ostrakon-office/office.sqlite", "ostrakon-data/box.sqlite", "sheets/sheets.html"],
];

test("a tarball has the docs, examples and configurations, and no secret that lies among them", () => {
  const checkout = inScratch("checkout with secrets");
  const run = (program, ...args) => execFileSync(program, args, { cwd: checkout, encoding: "utf8", stdio: "pipe" });
  mkdirSync(checkout);
  run("git", "clone", inScratch("ostrakon.git"), ".");
  const tracked = run("git", "ls-files").trim().split("\n");
  for (const folder of new Set(tracked.map(dirname))) {
    for (const secret of SECRETS.map((name) => join(checkout, folder, name))) {
      mkdirSync(dirname(secret), { recursive: true });
      writeFileSync(secret, "secret");
    }
  }
  // Packing would build, which adds only files that are made from the sources.
  const manifest = { ...JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")), scripts: {} };
  writeFileSync(join(checkout, "package.json"), JSON.stringify(manifest));
  mkdirSync(join(checkout, "node_modules/@ostrakon"), { recursive: true });
  for (const name of manifest.bundleDependencies)
    symlinkSync(join(checkout, basename(name)), join(checkout, "node_modules", name));

  const packed = JSON.parse(run("npm", "pack", "--dry-run", "--json"))[0].files.map(({ path }) => path);
  expect(packed).toContain("node_modules/@ostrakon/crypto-lib/native/gmp.cc");
  expect(packed).toContain("node_modules/@ostrakon/crypto-lib/native/lanes/montgomery.h");
  expect(packed.filter((path) => SECRETS.some((secret) => `/${path}`.endsWith(`/${secret}`)))).toEqual([]);
  expect(tracked.filter((path) => /^(docs|examples|deploy)\//.test(path) && !packed.includes(path))).toEqual([]);
});

test("the Dockerfile's steps give servers that pass its health check, and that of the compose file", async () => {
  const release = /^node:(\d+)/.exec(steps("FROM")[0])[1];
  const node = [process.execPath, ...otherNodes].find((path) => versionOf(path).startsWith(`v${release}.`));
  test.skip(!node, `The image has Node ${release}.`);
  const project = new Project("image", withCompiler(node));
  rmSync(join(project.folder, "package.json"));
  copyFileSync(tarball(), join(project.folder, basename(tarball())));
  for (const step of steps("RUN").filter((line) => !line.startsWith("apt-get"))) await project.run("sh", ["-c", step]);

  const inImage = (words) => words.map((word) => word.replace(/^\/app/, project.folder));
  const { services } = parse(readFileSync(join(root, "docker-compose.yml"), "utf8"), { merge: true });
  const check = inImage(JSON.parse(steps("HEALTHCHECK")[0].split(" CMD ")[1]));
  project.command = inImage(JSON.parse(steps("ENTRYPOINT")[0]))[1];
  try {
    for (const { command, healthcheck } of [services["ballot-box"], services["exp-server-a"]]) {
      expect(inImage(healthcheck.test)).toEqual(["CMD", ...check]);
      const server = await project.serve(command);
      project.env.OSTRAKON_PORT = new URL(server.url).port;
      await project.run(check[0], check.slice(1));
    }
  } finally {
    await project.stop();
  }
});
