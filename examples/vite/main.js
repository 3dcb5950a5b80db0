import { claimOf, createEngine, createRandom, generateKey, groups, knowsLog, prove, verify } from "ostrakon";

const engine = await createEngine();
const context = { engine, random: createRandom() };
const group = groups.electionguard4096;
const { publicKey, exponents } = await generateKey(context, group);
const claim = claimOf(group, [knowsLog(group.g, publicKey.parts[0])], "my key");
const holds = await verify(engine, claim, await prove(context, claim, exponents));
document.querySelector("output").value = `The proof ${holds ? "holds" : "fails"}, in ${engine.threads} workers.`;
await engine.close();
