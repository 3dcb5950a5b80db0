// A voter fetches the codes of two candidates out of four, and the server does not learn which.
import { answerTransfer, createEngine, createRandom, generateKey, groups } from "ostrakon";
import { openTransfer, queryTransfer, smallPrimes } from "ostrakon";

const engine = await createEngine();
const context = { engine, random: createRandom() };
const group = groups.ffdhe2048;
const [key] = (await generateKey(context, group)).publicKey.parts;
const transfer = { group, key, options: smallPrimes(group, 4), maxChoices: 2 };
const codes = ["4711", "0815", "2718", "3141"].map((code) => new TextEncoder().encode(code));

const { query, secret } = await queryTransfer(context, transfer, [1, 3]);
const response = await answerTransfer(context, transfer, query, codes);
const opened = await openTransfer(engine, transfer, secret, response);
console.log(opened.map((code) => new TextDecoder().decode(code)).join(" "));
await engine.close();
