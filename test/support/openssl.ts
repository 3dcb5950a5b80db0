import { execFileSync } from "node:child_process";
import { generateKeyPairSync, X509Certificate } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./command.js";

export const AUTHORITY = ["basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign,cRLSign"];

/** They are slow to make, so the files in one process share them. One folder never gets the same key twice. */
const rsaKeys = (globalThis.rsaKeys ??= []);

const derOf = (pem) => new Uint8Array(Buffer.from(pem.replace(/-----.*-----/g, ""), "base64"));

/** The openssl command in a folder of its own, as the outside party that makes fixtures and reads what we write. */
export function opensslFolder() {
  const folder = scratchFolder();
  let count = 0;
  const run = (...args) => execFileSync("openssl", args, { cwd: folder.path, stdio: "pipe" });
  const read = (name) => readFileSync(join(folder.path, name));

  function save(content) {
    const name = `file-${++count}`;
    writeFileSync(join(folder.path, name), content);
    return name;
  }

  function saveKey(pair) {
    const pkcs8 = new Uint8Array(pair.privateKey.export({ type: "pkcs8", format: "der" }));
    return { ...pair, pkcs8, file: save(pair.privateKey.export({ type: "pkcs8", format: "pem" })) };
  }

  const key = (type = "ec", options = { namedCurve: "P-256" }) => saveKey(generateKeyPairSync(type, options));

  const usedRsaKeys = new Set();
  function rsaKey(modulusLength = 2048) {
    const fits = (pair) =>
      !usedRsaKeys.has(pair) && pair.publicKey.asymmetricKeyDetails.modulusLength === modulusLength;
    if (!rsaKeys.some(fits)) rsaKeys.push(generateKeyPairSync("rsa", { modulusLength }));
    const pair = rsaKeys.find(fits);
    usedRsaKeys.add(pair);
    return saveKey(pair);
  }

  /** A certificate that `by` signs, or else its own key. */
  function issue(subject, { by, holder = key(), extensions = [], days = 30, serial, args = [] } = {}) {
    const config = save(["[req]", "distinguished_name=dn", "[dn]", "[wanted]", ...extensions].join("\n"));
    const pem = run(
      ...["req", "-new", "-x509", "-utf8", "-config", config, "-extensions", "wanted", "-key", holder.file],
      ...[
        "-subj",
        subject.startsWith("/") ? subject : `/CN=${subject}`,
        "-days",
        `${days}`,
        "-set_serial",
        serial ?? `${count}`,
      ],
      ...(by ? ["-CA", by.file, "-CAkey", by.holder.file] : []),
      ...args,
    ).toString();
    return { holder, pem, der: derOf(pem), file: save(pem) };
  }

  /**
   * The revocation list of the authority `by`, as `openssl ca -gencrl` writes it. Each of `revoked` is a certificate or a
   * serial number in hex, alone or in a pair with its reason. `extensions` may end in sections of their own.
   */
  function revocationList(by, revoked = [], { number, extensions = [], hours = 24, args = [] } = {}) {
    const rows = revoked.map((entry, i) => {
      const [which, ...reason] = [entry].flat();
      const serial = which.der ? new X509Certificate(which.der).serialNumber : which.toUpperCase();
      return `R\t491231000000Z\t${["240101000000Z", ...reason].join()}\t${serial}\tunknown\t/CN=${i}\n`;
    });
    const digits = number?.toString(16);
    const config = [
      ...["[ca]", "default_ca=own", "[own]", `database=${save(rows.join(""))}`, "default_md=default"],
      ...(digits ? [`crlnumber=${save(digits.length % 2 ? `0${digits}` : digits)}`] : []),
      ...(extensions.length > 0 ? ["crl_extensions=wanted", "[wanted]", ...extensions] : []),
    ];
    const pem = run(
      ...["ca", "-gencrl", "-config", save(config.join("\n")), "-cert", by.file, "-keyfile", by.holder.file],
      ...["-crlhours", `${hours}`, ...args],
    ).toString();
    return { pem, der: derOf(pem) };
  }

  const keystore = ({ file, holder }, password, ...args) =>
    run("pkcs12", "-export", "-in", file, "-inkey", holder.file, "-passout", `pass:${password}`, ...args);

  return { run, read, save, key, rsaKey, issue, revocationList, keystore, ...folder };
}

/** The files of a certificate for 127.0.0.1 and of its key. */
export function selfSigned(folder) {
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(folder, name));
  const subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "ignore",
  });
  return { cert, key };
}
