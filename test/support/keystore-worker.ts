import { decryptAes, decryptRsa, deriveKey, encryptAes, encryptRsa, generateRsaKeyPair } from "ostrakon/keystore";
import { openKeystore, signRsa, validateChain, writeKeystore } from "ostrakon/keystore";

// As on a page that is served over plain HTTP.
Object.defineProperty(crypto, "subtle", { value: undefined });

self.onmessage = async ({ data: { file, password, message } }) => {
  try {
    const keystore = await openKeystore(file, password);
    const [{ privateKey, certificate }] = keystore.keys;
    const trusted = keystore.certificates.filter(({ isAuthority }) => isAuthority);
    const pair = await generateRsaKeyPair({ bits: 2048 });
    const key = await deriveKey(password, message, { iterations: 1000 });
    const unwrapped = decryptRsa(pair.privateKey, encryptRsa(pair.publicKey, key));
    postMessage({
      valid: validateChain(certificate, { trusted, at: new Date() }).valid,
      signature: signRsa(privateKey, message),
      decrypted: decryptAes(unwrapped, encryptAes(key, message)),
      rewritten: await writeKeystore(keystore, password, { iterations: 1000 }),
    });
  } catch (error) {
    postMessage({ error: error.code ?? String(error) });
  }
};
