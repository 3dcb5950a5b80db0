// The Vite plugin that keeps of node-forge only what reading a keystore and a certificate calls. It hangs all its
// functions on objects, where no bundler can drop them, and a vote with a certificate has no bytes to spare.

const NOTHING = "\0nothing";

/** How the statements begin that are left out. */
const UNUSED = [
  // setImmediate
  /^\(function\(\) \{/,
  /^util\.(DataBuffer|binary|text|..code64|..flate|\w+Items?|format\w*|bytes\w+IP\w*|estimateCores)\b/,
  /^util\.(isNodejs|globalScope|fillString|xorBytes|hexToBytes|bytesToHex|int32ToBytes|isEmpty)\b/,
  /^util\.ByteStringBuffer\.prototype\.(putString|\w+Int24\w*|\w+Int32Le|putInt|\w+SignedInt|last|copy|toHex)\b/,
  /^asn1\.(getBerValueLength|derToOid|\w+ToDate|dateTo\w+|integerToDer|derToInteger|validate|prettyPrint)\b/,
  /^modes\.(ecb|cfb|ofb|ctr|gcm)\b/,
];

export const forgeParts = {
  name: "forge-parts",
  enforce: "pre",
  resolveId: (source, importer) =>
    /[/\\]node-forge[/\\]/.test(importer) && ["./oids", "./baseN"].includes(source) ? NOTHING : undefined,
  load: (id) => (id === NOTHING ? "module.exports = {};" : undefined),
  transform(code, id) {
    if (!/[/\\]node-forge[/\\]lib[/\\](util|asn1|cipherModes)\.js$/.test(id)) return undefined;
    const statements = this.parse(code).body.map(({ start, end }) => code.slice(start, end));
    return statements.filter((statement) => !UNUSED.some((pattern) => pattern.test(statement))).join("\n");
  },
};
