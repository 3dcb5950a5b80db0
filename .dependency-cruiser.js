const library = ["crypto-lib", "prng"];
const words = ["locales", "intl"];
const protocol = ["election/protocol", "election/counting", ...library];
const transport = ["election/transport", ...protocol];
const officers = ["election/office", "election/guardian", "election/observer", ...transport, ...words];

/** Each workspace, and the others that it may import (docs/architecture.md). */
const layers = {
  prng: [],
  intl: [],
  "crypto-lib": ["prng"],
  "server-kit": ["crypto-lib/dist/json-limits"],
  "exp-server": ["server-kit", "crypto-lib"],
  "election/counting": [],
  "election/protocol": [...protocol, "locales"],
  "election/transport": protocol,
  "election/ballot-box": ["server-kit", ...transport, ...words],
  "election/code-service": ["server-kit", ...transport],
  "election/observer": [...transport, ...words, "server-kit/dist/pages"],
  "election/guardian": [...transport, ...words],
  "election/office": [...officers, "server-kit/dist/database"],
  "election/simulation": officers,
  client: ["election/guardian", ...transport, ...words],
  bench: ["client/(src|build)/ui", ...transport, ...words],
  api: library,
  cli: ["server-kit", "exp-server", "election", "client", "bench", ...library, ...words],
};

const tests = "\\.test\\.ts$|^test/";
const nodeOnly = "^crypto-lib/src/platform/(node|gmp)|^election/protocol/src/checkers/node-";
const inBrowsers = "^(prng|intl|crypto-lib|election/(counting|protocol|transport|guardian)|client|bench)/src/";

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    ...Object.entries(layers).map(([folder, below]) =>
      forbid(
        `${folder}-imports-downwards`,
        { path: `^${folder}/src/`, pathNot: tests },
        { pathNot: `^(${[folder, ...below, "node_modules"].join("|")})[/.]`, dependencyTypesNot: ["core"] },
      ),
    ),
    forbid("runs-in-browsers", { path: inBrowsers, pathNot: [tests, nodeOnly] }, { dependencyTypes: ["core"] }),
    forbid(
      "protocol-has-no-sentences",
      { path: "^election/protocol/src/", pathNot: tests },
      { path: "^locales/", dependencyTypesNot: ["type-only"] },
    ),
    forbid(
      "transport-is-passed-in",
      { path: "^election/(guardian|office|simulation)/src/", pathNot: tests },
      { path: "^election/transport/dist/(http|memory)" },
    ),
    forbid("counting-stands-alone", { path: "^election/counting/src/", pathNot: tests }, { path: "node_modules" }),
    // Circles of type-only imports count too.
    forbid("no-circles", {}, { circular: true }),
    forbid("resolves", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules|/dist/|/build/" },
    // The examples import the installed package, and their tests run them that way.
    exclude: { path: "^api/browser/|^test-results/|^examples/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
