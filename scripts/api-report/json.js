/** The fields of the JSON that commands print and servers answer with, as the type checker knows them. */
import { join } from "node:path";
import ts from "typescript";
import { block, root } from "./project.js";

/** The functions that a command hands its output to, with the index of that argument. The first that it calls counts. */
const PRINTERS = { printJson: 0, printResult: 1, printableJson: 0 };

/** The module in cli/src of each command with `--json` that needs no office folder. */
const COMMANDS = {
  "check-ballot": "commands/check-ballot.ts",
  count: "commands/count.ts",
  "election check": "commands/election-check.ts",
  "election new": "commands/election-new.ts",
  "exp-server check": "commands/check-servers.ts",
  monitor: "commands/monitor.ts",
  verify: "commands/verify.ts",
  "verify, of an ElectionGuard 1.x record": "electionguard-1/verify.ts",
  "voters check": "commands/voters-check.ts",
};

/** The commands in the office's folder print what these methods of `Office` resolve to. */
const OFFICE_COMMANDS = {
  "codes export": ["exportCodes"],
  "codes mail": ["sendMail", "previewMail"],
  "codes print": ["printSheets"],
  "codes remind": ["sendMail", "previewMail"],
  "codes status": ["codeStatus", "listNotVoted"],
  "election appoint": ["appointGuardians"],
  "election backup": ["backUp"],
  "election cancel": ["cancel"],
  "election close": ["close"],
  "election create": ["create"],
  "election export": ["exportRecord"],
  "election extend": ["extend"],
  "election finish": ["finish"],
  "election merge": ["mergeWriteIns"],
  "election move": ["moveBox"],
  "election notice": ["giveNotice"],
  "election open": ["open"],
  "election record-pages": ["recordPages"],
  "election restore": ["restore", "recover"],
  "election revocations": ["addRevocations"],
  "election start": ["start"],
  "election status": ["overview"],
  "election tally": ["beginTally"],
  "election update": ["update"],
  "election withdraw": ["withdraw"],
  "election write-ins": ["listWriteIns"],
  "voters add": ["addVoter"],
  "voters correct": ["correctVoter"],
  "voters import": ["importVoters"],
  "voters remove": ["removeVoter"],
  "voters replace": ["replaceVoter"],
};

/** Many commands have fields of these types of the office's, so each is listed once, in a section of its own. */
const SHARED = ["NextStep", "OfficeProblem"];

/** The method of the transport's ports that gives each answer. The exp-server describes its own in OpenAPI. */
const ANSWERS = {
  "The box's status of an election": ["BoxPort", "status"],
  "The box's status of a voter": ["BoxPort", "voter"],
  "The box's turnout": ["BoxPort", "turnout"],
  "The box's weights": ["BoxPort", "weights"],
  "The box's places of a ballot": ["BoxPort", "ballot"],
  "The box's `changes`": ["BoxPort", "changes"],
  "An entry of the board": ["BoxPort", "entry"],
  "The code service's keys": ["CodeServicePort", "keys"],
};

/** Types of the protocol that travel as they are. */
const TYPES = { "A receipt": "Receipt", "The code service's codes": "Codes" };

const PACKAGES = ["protocol/dist/index", "protocol/dist/return-codes", "transport/dist/index", "office/dist/index"].map(
  (entry) => join(root, "election", `${entry}.d.ts`),
);

/** The office's long lists, which are printed as arrays. */
const LISTS = ["Listing", "PackedList"];

/** Adds to `fields` what can stand at `path` and below it. `nameOf` gives the name of a type that is listed elsewhere. */
function collect(checker, nameOf, type, path, fields) {
  const add = (kind) => fields.set(path, (fields.get(path) ?? new Set()).add(kind));
  const below = (name, each) => collect(checker, nameOf, each, path ? `${path}.${name}` : name, fields);
  const name = path && nameOf(type);
  if (name) return void add(name);
  for (const member of type.isUnion() ? type.types : [type]) {
    if (member.flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Never)) continue;
    if (member.flags & ts.TypeFlags.NonPrimitive) throw new Error(`The fields of "${path}" are hidden by its type.`);
    if (!(member.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) add(checker.typeToString(member));
    else if (checker.isArrayLikeType(member))
      collect(checker, nameOf, member.getNumberIndexType(), `${path}[]`, fields);
    else if (LISTS.includes(member.symbol?.name))
      collect(checker, nameOf, checker.getTypeArguments(member)[0], `${path}[]`, fields);
    else {
      if (member.getStringIndexType()) below("*", member.getStringIndexType());
      for (const field of member.getProperties()) below(field.name, checker.getTypeOfSymbol(field));
    }
  }
}

function listFields(checker, nameOf, heading, types) {
  const fields = new Map();
  for (const type of types) collect(checker, nameOf, type, "", fields);
  if (fields.size === 0) throw new Error(`No fields were found for ${heading}.`);
  const lines = [...fields].flatMap(([path, kinds]) => {
    const sorted = [...kinds].sort();
    return path ? `${path}: ${sorted.join(" | ").replace("false | true", "boolean")}` : sorted;
  });
  return block("text", lines.sort());
}

/** The arguments at `index` of every call of `callee` below `node`. */
function argumentsOf(callee, index, node) {
  const found = ts.isCallExpression(node) && node.expression.getText() === callee ? [node.arguments[index]] : [];
  ts.forEachChild(node, (child) => void found.push(...argumentsOf(callee, index, child)));
  return found;
}

/** `commands` are the names of those that take `--json`. */
export function jsonReport(commands) {
  const missing = commands.find((name) => !Object.hasOwn({ ...COMMANDS, ...OFFICE_COMMANDS }, name));
  if (missing) throw new Error(`The report does not know where ${missing} prints its JSON.`);
  const fileOf = (module) => join(root, "cli/src", module);
  const files = [...PACKAGES, ...Object.values(COMMANDS).map(fileOf)];
  const options = { module: ts.ModuleKind.NodeNext, strict: true, lib: ["lib.es2023.d.ts"], types: [] };
  const host = { ...ts.createCompilerHost(options), jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const program = ts.createProgram(files, options, host);
  const checker = program.getTypeChecker();
  const modules = PACKAGES.map((file) => checker.getSymbolAtLocation(program.getSourceFile(file)));
  const exported = (name) =>
    checker.getDeclaredTypeOfSymbol(
      modules.map((each) => checker.tryGetMemberInModuleExports(name, each)).find(Boolean),
    );
  const printed = (module) =>
    Object.entries(PRINTERS)
      .map(([callee, index]) => argumentsOf(callee, index, program.getSourceFile(fileOf(module))))
      .find((nodes) => nodes.length > 0)
      .map((node) => checker.getTypeAtLocation(node));
  const resolved = (owner, method) =>
    checker
      .getTypeOfSymbol(exported(owner).getProperty(method))
      .getCallSignatures()
      .map((signature) => checker.getAwaitedType(signature.getReturnType()));
  const nameOf = (type) => SHARED.find((name) => exported(name) === checker.getNonNullableType(type));
  const section = (heading, types) => `### ${heading}\n\n${listFields(checker, nameOf, heading, types)}`;

  const commandsByFields = new Map();
  for (const [name, methods] of Object.entries(OFFICE_COMMANDS)) {
    const fields = listFields(
      checker,
      nameOf,
      name,
      methods.flatMap((method) => resolved("Office", method)),
    );
    commandsByFields.set(fields, [...(commandsByFields.get(fields) ?? []), name]);
  }
  return [
    "## JSON\n\nEach field with the values that it can have. `*` stands for any key, and a field may be absent.",
    ...Object.entries(COMMANDS).map(([name, module]) => section(`ostrakon ${name}`, printed(module))),
    ...Array.from(commandsByFields, ([fields, names]) => `### ostrakon ${names.join(", ")}\n\n${fields}`),
    ...SHARED.map((name) => section(name, [exported(name)])),
    "### A failure of an officer's command",
    block("text", ["error.code: string", "error.message: string", "error.params.*: as in OfficeProblem"]),
    ...Object.entries(ANSWERS).map(([name, place]) => section(name, resolved(...place))),
    ...Object.entries(TYPES).map(([name, type]) => section(name, [exported(type)])),
    section("Reasons for a refusal", [checker.getTypeOfSymbol(exported("Refusal").getProperty("reason"))]),
  ].join("\n\n");
}
