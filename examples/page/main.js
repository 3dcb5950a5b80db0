// No bundler: copy node_modules/ostrakon/api/browser to ./ostrakon, and serve this folder.
import { createEngine, createRandom, decrypt, encrypt, generateKey, groups } from "./ostrakon/ostrakon.js";

const engine = await createEngine();
const context = { engine, random: createRandom() };
const key = await generateKey(context, groups.ffdhe3072, 2);
// Messages are members of the group, which here are the squares.
const { ciphertext } = await encrypt(context, key.publicKey, [4n, 9n], { short: true });
const messages = await decrypt(engine, key, ciphertext);
document.querySelector("output").value = `Decrypted ${messages.join(" and ")} in ${engine.threads} workers.`;
await engine.close();
