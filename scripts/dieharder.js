// Runs Dieharder on Fortuna and on two controls, and prints a Markdown table (docs/randomness.md, "Dieharder").
import { parseArgs } from "node:util";
import { battery } from "./dieharder/battery.js";
import { GENERATORS } from "./dieharder/generators.js";
import { dieharderVersion, runTest } from "./dieharder/run.js";
import { judge, problemsIn } from "./dieharder/verdict.js";

const USAGE = `Usage: node scripts/dieharder.js [--full] [--only 0,100]
  --full   every test of "dieharder -a" at its default size, which takes hours
  --only   just the tests with these numbers, as "dieharder -l" lists them
Build first. Exits with 1 if a good generator fails or the bad one passes, and with 2 if it cannot run.`;
const OPTIONS = { full: { type: "boolean" }, only: { type: "string" }, help: { type: "boolean" } };

function chosenTests({ full, only }) {
  const tests = battery(full);
  const ids = only?.split(",") ?? tests.map(({ id }) => String(id));
  const unknown = ids.find((text) => !tests.some(({ id }) => String(id) === text));
  if (unknown !== undefined) throw new Error(`There is no test "${unknown}" in this run.\n${USAGE}`);
  return tests.filter(({ id }) => ids.includes(String(id)));
}

/** One generator through all the tests. Its stream runs on from test to test, so no byte is used twice. */
async function examine({ name, good, open }, tests) {
  const column = { name, good, bytes: 0, verdicts: [], failures: [] };
  const stream = open();
  const runner = (test, tuple) => async (samples) => {
    const result = await runTest(stream, { id: test.id, tuple, samples });
    column.bytes += result.bytes;
    const label = tuple === undefined ? test.name : `${test.name}, n = ${tuple}`;
    console.error(`${name}: ${label}, ${result.samples} p-samples: ${result.pValues.join(" ")}`);
    return result;
  };
  try {
    for (const test of tests) {
      const verdicts = [];
      for (const tuple of test.tuples) verdicts.push(await judge(runner(test, tuple), test.samples));
      column.verdicts.push(verdicts);
      if (test.counted && verdicts.some(({ passed }) => !passed)) column.failures.push(test.name);
    }
  } finally {
    stream.destroy();
  }
  return column;
}

const sum = (verdicts, key) => verdicts.reduce((total, verdict) => total + verdict[key], 0);

function cell(verdicts) {
  const failed = verdicts.filter(({ passed }) => !passed).length;
  if (failed > 0) return verdicts.length > 1 ? `**FAIL** (${failed} of ${verdicts.length})` : "**FAIL**";
  const reruns = sum(verdicts, "reruns");
  return reruns > 0 ? `pass (${reruns} ${reruns === 1 ? "rerun" : "reruns"})` : "pass";
}

function titleOf({ name, tuples, counted }) {
  if (!counted) return `${name} (not counted)`;
  if (tuples.length === 1) return name;
  return `${name}, n = ${tuples.at(-1) - tuples[0] < tuples.length ? `${tuples[0]} to ${tuples.at(-1)}` : tuples.join(", ")}`;
}

function table(tests, columns) {
  const header = ["Test", "p-samples", "p-values", ...columns.map(({ name }) => name)];
  const rows = tests.map((test, i) => [
    titleOf(test),
    test.samples ?? "default",
    sum(columns[0].verdicts[i], "statistics"),
    ...columns.map(({ verdicts }) => cell(verdicts[i])),
  ]);
  const totals = [
    ["Counted tests failed", "", "", ...columns.map(({ failures }) => failures.length)],
    ["Data sent", "", "", ...columns.map(({ bytes }) => `${(bytes / 1e9).toFixed(2)} GB`)],
  ];
  return [header, header.map(() => "---"), ...rows, ...totals].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

async function main(flags) {
  const tests = chosenTests(flags);
  const version = dieharderVersion();
  const columns = [];
  for (const generator of GENERATORS) columns.push(await examine(generator, tests));
  console.log(`Dieharder ${version}, Node ${process.versions.node}\n\n${table(tests, columns)}`);
  const problems = problemsIn(columns);
  for (const problem of problems) console.log(`\n${problem}`);
  process.exitCode = problems.length > 0 ? 1 : 0;
}

try {
  const { values } = parseArgs({ options: OPTIONS });
  if (values.help) console.log(USAGE);
  else await main(values);
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
