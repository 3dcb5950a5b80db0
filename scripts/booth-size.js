// What keeps a whole vote within its budget of script (test/browser/footprint.spec.ts).

/**
 * Modules that are always loaded together, which the bundler would spread over a chunk for each set of importers. Each
 * chunk is compressed by itself and names its imports. No two groups may import each other.
 */
const GROUPS = {
  // What the first screen has in common with the workers and the catalogues.
  common: [
    /node_modules\/(comlink|make-plural|@messageformat\/runtime)\//,
    /crypto-lib\/dist\/(lists|platform\/kernel-workers)\.js/,
    /prng\/dist\/platform-seed\.js/,
    /protocol\/dist\/(links|refusal|encoding\/flaws|schemes\/traits|manifest\/limits)\.js/,
    /protocol\/dist\/contests\/(?!tallies)/,
    /booth\/session\/overview\.ts/,
  ],
  // What a kernel worker needs in any group.
  kernels: [
    /@noble\/hashes\/utils\.js/,
    /crypto-lib\/dist\/(integers|lru-cache|pool\/messages)\.js/,
    /crypto-lib\/dist\/kernels\/((?!jsbn)[\w-]+|algorithms\/.*|curves\/limbs|wasm\/(kernel|limbs|assembler))\.js/,
  ],
  // A kernel worker needs these on a curve.
  noble: [/@noble\/(curves\/|hashes\/(sha2|_md|_u64|hmac)\.js)/, /crypto-lib\/dist\/kernels\/curves\/noble\.js/],
  keystore: [
    /node-forge\/lib\/(asn1|util|forge)\.js|^\0nothing/,
    /@noble\/hashes\/(legacy|pbkdf2)\.js/,
    /crypto-lib\/dist\/keystore\/(?!revocation|pkcs12\/old-ciphers)/,
    /protocol\/dist\/certificates\/(rules|identity)\.js/,
    /booth\/certificate\/signer\.ts/,
  ],
  mixed: [/protocol\/dist\/schemes\/mixed\/(prepare|powers|content|row|row-prover)\.js/],
  "part-provers": [/crypto-lib\/dist\/embedding\.js/, /protocol\/dist\/parts\/(prepare|cells|layout|content)\.js/],
};

const matcherOf = (patterns) => (id) => patterns.some((pattern) => pattern.test(id.replaceAll("\\", "/")));
const isWorkersEntry = matcherOf([/\/(browser-)?worker\.[jt]s$/]);
/** What the first screen needs and no worker does. Anything else that is loaded at a start is the session's. */
const isPagesOwn = matcherOf([
  /node_modules\/@?preact\//,
  /client\/(booth\.html|src\/(?!booth\/session\/))/,
  /locales\/dist\//,
  /prng\/dist\/(collectors|sources)\.js/,
  /protocol\/dist\/(verification\/receipt-file|credentials\/credential-kind)\.js/,
]);

export const boothChunks = {
  includeDependenciesRecursively: false,
  groups: [
    ...Object.entries(GROUPS).map(([name, patterns]) => ({ name, test: matcherOf(patterns) })),
    { name: "booth", tags: ["$initial"], test: isPagesOwn },
    { name: "session", tags: ["$initial"], test: (id) => !isWorkersEntry(id) },
  ],
};

/** The code that runs in the booth's workers. */
const isWorkersCode = matcherOf([
  /node_modules\/(@noble|zod|node-forge|comlink)\//,
  /\/(crypto-lib|prng|protocol|transport)\/dist\//,
  /\/src\/booth\/session\//,
]);

/** What makes or throws an error. `E` is noble's name for its DER error. */
const ERROR_MAKER = /^(\w*Error|E|Refusal|demand|malformed|unsupported)$/;

/** The keystore tells this error of node-forge from its others by the message. */
const MATCHED = "Max depth";

/** Text with a space in it, which no code or reason has. */
function isSentence({ type, value, quasis, operator, left, right }) {
  if (type === "TemplateLiteral") return quasis.some((part) => part.value.raw.includes(" "));
  if (type === "BinaryExpression") return operator === "+" && (isSentence(left) || isSentence(right));
  return typeof value === "string" && value.includes(" ") && !value.includes(MATCHED);
}

function messagesIn(node) {
  const own = ERROR_MAKER.test(node.callee?.name ?? "") ? node.arguments.filter(isSentence) : [];
  const children = Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === "string" && !own.includes(child));
  return [...own, ...children.flatMap(messagesIn)];
}

/**
 * The Vite plugin that empties the English messages of errors, which nobody reads in the booth: it logs nothing, and tells
 * a voter of a failure by its code, in the voter's language. Every check stays, and so do each error's class and code.
 */
export const withoutErrorMessages = (environment) => ({
  name: "without-error-messages",
  applyToEnvironment: ({ name }) => name === environment,
  transform(code, id) {
    if (!isWorkersCode(id)) return undefined;
    return messagesIn(this.parse(code))
      .sort((a, b) => b.start - a.start)
      .reduce((rest, { start, end }) => `${rest.slice(0, start)}""${rest.slice(end)}`, code);
  },
});
