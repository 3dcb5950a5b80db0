// Checks the native kernel with the compilers and on the processors that `npm test` does not reach. It runs on x86-64
// Linux, and needs Debian's clang, g++-aarch64-linux-gnu and qemu-user.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build, install, root, tool } from "./workshop.js";

const NATIVE = join(root, "crypto-lib/native");
const FLAGS = ["-std=gnu++17", "-O3", "-Wall", "-Wextra", "-Werror", `-I${NATIVE}`];
const MACHINE = ["machine", "avx512-ifma", "avx2-fma", "neon"].map((name) => join(NATIVE, `lanes/${name}.cc`));
const DRIVER = ["test/lanes/driver.cc", "test/lanes/emulated-ifma.cc"];
/** For one build. `npm test` has tried what gcc makes without them. */
const SANITISED = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
const QEMU_ARM = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"];

/**
 * Each architecture is built once with contraction of floating-point operations, and once without. All get the
 * machine's tests. The kernel's take long under an emulator, so only one build for each architecture gets them.
 */
const BUILDS = [
  { name: "gcc", compiler: ["g++", "-ffp-contract=off", ...SANITISED] },
  { name: "clang", compiler: ["clang++", "-ffp-contract=fast"], kernelTests: true },
  { name: "gcc-arm", compiler: ["aarch64-linux-gnu-g++", "-ffp-contract=fast"], emulator: QEMU_ARM, kernelTests: true },
  { name: "clang-arm", compiler: ["clang++", "--target=aarch64-linux-gnu", "-ffp-contract=off"], emulator: QEMU_ARM },
];

/** Loads the real addon, and prints what `native` and `auto` come to. */
const PROBE = `
  import { groups } from "@ostrakon/crypto-lib";
  import { createEngine } from "@ostrakon/crypto-lib/engine";
  const native = await createEngine({ kernel: "native", threads: 0 }).then(() => "runs", ({ message }) => message);
  const engine = await createEngine({ threads: 0 });
  const jobs = [2n, 3n].map((base) => ({ base, exponent: 5n }));
  const powers = await engine.exp(groups.ffdhe2048, jobs, { bits: 3 });
  console.log(JSON.stringify({ native, auto: engine.kernel, powers: powers.join() }));`;

const output = async (program, ...args) =>
  (await promisify(execFile)(program, args, { cwd: root, maxBuffer: 2 ** 26 })).stdout;

/** Builds the driver, and gives the command for each of its variants that can run here. */
async function buildDriver(folder, { name, compiler, emulator }, ownVariants) {
  const [program, ...flags] = compiler;
  const driver = join(folder, name);
  // The emulated vectors are wider than this processor's, of which compilers warn.
  await output(program, ...FLAGS, ...flags, "-Wno-psabi", ...MACHINE, ...DRIVER, "-o", driver);
  if (emulator) return [[`neon, ${name}`, [...emulator, driver, "neon"]]];
  const code = await output("objdump", "--disassemble", driver);
  for (const instruction of [/vpmadd52luq.*zmm/, /vpmadd52huq.*zmm/]) {
    assert(instruction.test(code), `${name} made no ${instruction}.`);
  }
  return [...ownVariants, "emulated-ifma"].map((variant) => [`${variant}, ${name}`, [driver, variant]]);
}

/** The part that faces Node, which the drivers leave out. */
const compileBindingWithClang = () =>
  output(
    "clang++",
    ...FLAGS,
    ...["-fsyntax-only", "-DNAPI_VERSION=8", "-DNAPI_CPP_EXCEPTIONS", "-isystem", "node_modules/node-addon-api"],
    ...["-isystem", join(dirname(dirname(process.execPath)), "include/node")],
    ...["addon.cc", "gmp.cc", "lanes.cc"].map((file) => join(NATIVE, file)),
  );

async function probe(processor, expected) {
  const node = [process.execPath, "--input-type=module", "--eval", PROBE];
  const { native, auto, powers } = JSON.parse(await output("qemu-x86_64", "-cpu", processor, ...node));
  assert.match(native, expected.native);
  assert.deepEqual({ auto, powers }, { auto: expected.auto, powers: "32,243" });
  console.log(`On ${processor}, auto takes ${auto}.`);
}

function runTests(file, commands) {
  const names = commands.map(([name]) => name).join("|");
  tool("vitest/vitest.mjs", ["run", file, "--testNamePattern", names], {
    env: { ...process.env, OSTRAKON_LANE_DRIVERS: JSON.stringify(Object.fromEntries(commands)) },
    stdio: "inherit",
  });
}

install();
build();
const folder = mkdtempSync(join(tmpdir(), "ostrakon-lanes-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

const { loadGmpAddon } = await import("@ostrakon/crypto-lib/gmp");
const ownVariants = loadGmpAddon().variants.map(({ name }) => name);
const [drivers] = await Promise.all([
  Promise.all(BUILDS.map((one) => buildDriver(folder, one, ownVariants))),
  compileBindingWithClang(),
  probe("Nehalem", { native: /needs a processor with/, auto: "gmp" }),
  probe("Haswell,-fma", { native: /needs a processor with/, auto: "gmp" }),
  probe("Haswell", { native: /^runs$/, auto: "native" }),
]);

runTests("crypto-lib/src/platform/node-lanes.test.ts", drivers.flat());
runTests("crypto-lib/src/kernels/kernels.test.ts", drivers.filter((_, i) => BUILDS[i].kernelTests).flat());
