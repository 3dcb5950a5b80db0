import { execFileSync } from "node:child_process";
import { createHmac, createPrivateKey, X509Certificate } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import forge from "node-forge";
import { afterAll, describe, expect, test } from "vitest";
import { openKeystore, parseCertificate, parsePrivateKey, writeKeystore } from "ostrakon/keystore";
import { verdict } from "../support/damage.js";
import { AUTHORITY, opensslFolder } from "../support/openssl.js";
import { seededRandom } from "../support/seeded.js";
import { vectorsFolder } from "../support/vectors.js";

const openssl = opensslFolder();
afterAll(openssl.remove);
const root = openssl.issue("Root", { extensions: AUTHORITY });
const voter = openssl.issue("Voter", { by: root, holder: openssl.rsaKey() });
const PASSWORD = "Grüße, 世界 🗳";
const keyOf = ({ holder, der }) => ({ privateKey: parsePrivateKey(holder.pkcs8), certificate: parseCertificate(der) });
const exported = (password, args) => openssl.keystore(voter, password, ...args.split(" ").filter(Boolean));
const nodeKey = ({ pkcs8 }) => createPrivateKey({ key: Buffer.from(pkcs8), format: "der", type: "pkcs8" });

test.skipIf(!vectorsFolder)("the files of OpenSSL, NSS and Windows open, each with its key's certificate", async () => {
  const folder = join(vectorsFolder, "pkcs12");
  const types = [];
  for (const name of readdirSync(folder)) {
    const password = { "empty_password.p12": "", "unicode_password.p12": "Hello, 世界" }[name] ?? "foo";
    const file = readFileSync(join(folder, name));
    const [{ privateKey, certificate }] = (await openKeystore(file, password)).keys;
    expect(new X509Certificate(certificate.der).checkPrivateKey(nodeKey(privateKey)), name).toBe(true);
    expect(await verdict(() => openKeystore(file, "bar")), name).toBe("wrong-password");
    types.push(privateKey.type);
  }
  expect(types.sort().join()).toBe("ec,ec,ec,rsa,rsa,rsa,rsa,rsa");
});

describe("OpenSSL's files", () => {
  test.each(["00000000", "0d0a", "1f", "ff".repeat(300)])(
    "open with bytes after their end, as in OpenSSL (%#)",
    async (hex) => {
      const file = exported("x", "");
      const padded = Buffer.concat([file, Buffer.from(hex, "hex")]);
      const read = ["pkcs12", "-passin", "pass:x", "-nokeys"];
      expect(String(execFileSync("openssl", read, { input: padded }))).toContain("BEGIN CERTIFICATE");
      expect(await openKeystore(padded, "x")).toEqual(await openKeystore(file, "x"));
      await expect(openKeystore(file.subarray(0, -1), "x")).rejects.toThrow("cut short");
    },
  );

  test.each([
    "",
    "-legacy",
    "-legacy -keypbe PBE-SHA1-2DES -certpbe PBE-SHA1-RC2-128 -nomaciter",
    "-keypbe AES-192-CBC -certpbe DES-EDE3-CBC -macalg sha512",
    "-keypbe AES-128-CBC -macalg sha384",
    "-keypbe NONE -certpbe NONE -macalg sha224",
    "-nomac",
    "-nomac -legacy",
  ])("open with a non-ASCII or empty password, and with no other: %j", async (args) => {
    for (const password of [PASSWORD, ""]) {
      const file = exported(password, `${args} -name Zoë -certfile ${root.file}`);
      expect(await openKeystore(file, password)).toEqual({
        keys: [{ ...keyOf(voter), name: "Zoë" }],
        certificates: [voter, root].map(({ der }) => parseCertificate(der)),
        authenticated: !args.startsWith("-nomac"),
      });
      expect(await verdict(() => openKeystore(file, "Grusse"))).toBe("wrong-password");
    }
  });

  test("open whichever way an accent was typed", async () => {
    expect(await verdict(() => openKeystore(exported("\u00e9", ""), "e\u0301"))).toBe("accepted");
    expect(await verdict(() => openKeystore(exported("e\u0301", ""), "\u00e9"))).toBe("accepted");
  });

  test("without a MAC, a wrong password that happens to give good padding is still a wrong password", async () => {
    const file = openssl.run(
      ...[
        "pkcs12",
        "-export",
        "-inkey",
        root.holder.file,
        "-passout",
        "pass:right",
        "-nocerts",
        "-iter",
        "1",
        "-nomac",
      ],
    );
    const verdicts = new Set();
    for (let i = 0; i < 1000; i++) verdicts.add(await verdict(() => openKeystore(file, `wrong ${i}`)));
    expect([...verdicts]).toEqual(["wrong-password"]);
  });

  test.each(["-keypbe CAMELLIA-256-CBC", "-legacy -certpbe PBE-SHA1-RC4-128", "-macalg md5"])(
    "are unsupported whatever the password: %s",
    async (args) => {
      const file = exported("right", args);
      for (const tried of ["right", "wrong"])
        expect(await verdict(() => openKeystore(file, tried))).toBe("unsupported");
    },
  );

  test("are refused once changed", async () => {
    const file = exported("right", "-name Alice");
    file[file.indexOf("\0A\0l\0i\0c\0e") + 1]++;
    expect(await verdict(() => openKeystore(file, "right"))).toBe("wrong-password");
  });

  test("are refused when their iterations add up to more than the limit", async () => {
    const file = exported("right", "-iter 1000");
    expect(await verdict(() => openKeystore(file, "right", { maxIterations: 3000 }))).toBe("accepted");
    expect(await verdict(() => openKeystore(file, "right", { maxIterations: 2999 }))).toBe("limit-exceeded");
  });
});

describe("files built with forge", () => {
  const { asn1 } = forge;
  const bytesOf = (node) => Buffer.from(asn1.toDer(node).getBytes(), "latin1");
  const treeOf = (file) => asn1.fromDer(file.toString("latin1"));

  /** The same contents under a MAC from another password. */
  function withMacFrom(password, file) {
    const tree = treeOf(file);
    const [digestInfo, salt] = tree.value[2].value;
    const key = forge.pkcs12.generateKey(password, forge.util.createBuffer(salt.value), 3, 2048, 20).getBytes();
    const content = tree.value[1].value[1].value[0].value;
    const mac = createHmac("sha1", Buffer.from(key, "latin1")).update(content, "latin1");
    digestInfo.value[1].value = mac.digest().toString("latin1");
    return bytesOf(tree);
  }

  test("an empty password without its final zero opens", async () => {
    expect(await verdict(() => openKeystore(withMacFrom(null, exported("", "-macalg sha1")), ""))).toBe("accepted");
  });

  test("two passwords are unsupported, not wrong", async () => {
    const file = withMacFrom("outer", exported("inner", "-macalg sha1"));
    expect(await verdict(() => openKeystore(file, "outer"))).toBe("unsupported");
  });

  test("BER with open lengths and a split octet string opens", async () => {
    const [version, { value: safe }, mac] = treeOf(exported("right", "")).value;
    const open = (tag, ...parts) => Buffer.concat([Buffer.of(tag, 0x80), ...parts, Buffer.of(0, 0)]);
    const pieces = safe[1].value[0].value.match(/.{1,100}/gs).map((piece) => bytesOf(asn1.create(0, 4, false, piece)));
    const content = open(0x30, bytesOf(safe[0]), open(0xa0, open(0x24, ...pieces)));
    const { keys } = await openKeystore(open(0x30, bytesOf(version), content, bytesOf(mac)), "right");
    expect(keys).toEqual([keyOf(voter)]);
  });

  test("two billion iterations are refused before they start", async () => {
    const tree = treeOf(exported("right", ""));
    tree.value[2].value[2].value = "\x7f\xff\xff\xff";
    expect(await verdict(() => openKeystore(bytesOf(tree), "right"))).toBe("limit-exceeded");
  });
});

describe("our files", () => {
  const contents = { keys: [{ ...keyOf(voter), name: "Zoë 世界" }, keyOf(root)] };
  const write = (what, password, seed = "keystore") =>
    writeKeystore(what, password, { iterations: 1000, random: seededRandom(seed) });

  test.each([PASSWORD, ""])("open in OpenSSL and here, under %j", async (password) => {
    const file = await write(contents, password);
    const text = openssl.run("pkcs12", "-in", openssl.save(file), "-passin", `pass:${password}`, "-nodes").toString();
    for (const { pem, holder } of [voter, root]) {
      expect(text).toContain(pem);
      expect(text).toContain(openssl.read(holder.file).toString());
    }
    const opened = await openKeystore(file, password);
    expect(opened.keys).toEqual(contents.keys);
    expect(await write(opened, password)).toEqual(file);
    expect(await write(opened, password, "another seed")).not.toEqual(file);
  });

  test("are strong by default", async () => {
    const { asn1 } = forge;
    const file = await writeKeystore(contents, PASSWORD);
    const content = asn1.fromDer(Buffer.from(file).toString("latin1")).value[1].value[1].value[0].value;
    const dump = (bytes) => openssl.run("asn1parse", "-inform", "der", "-in", openssl.save(bytes)).toString();
    // 0x0927C0 is 600,000.
    expect(dump(file)).toMatch(/:sha256.*:0927C0\n$/s);
    expect(dump(Buffer.from(content, "latin1"))).toMatch(/:PBES2.*:PBKDF2.*:0927C0\n.*:hmacWithSHA256.*:aes-256-cbc/s);
  });

  test("may hold only certificates, or only a key", async () => {
    const { privateKey, certificate } = keyOf(voter);
    for (const part of [{ certificates: [certificate] }, { keys: [{ privateKey }] }]) {
      const opened = await openKeystore(await write(part, "x"), "x");
      expect(opened).toEqual({ keys: [], certificates: [], authenticated: true, ...part });
    }
  });

  test("pair an Ed25519 key with its own certificate only", async () => {
    const [own, other] = ["Own", "Other"].map((name) => keyOf(openssl.issue(name, { holder: openssl.key("ed25519") })));
    const keys = [{ ...own, certificate: other.certificate }];
    expect(await verdict(() => write({ keys }, "x"))).toBe("key-mismatch");
    const unlabelled = { keys: [{ privateKey: own.privateKey }], certificates: [other.certificate, own.certificate] };
    expect((await openKeystore(await write(unlabelled, "x"), "x")).keys).toEqual([own]);
  });

  test("are not written with another key's certificate, or with few iterations", async () => {
    for (const [owner, stranger] of [
      [voter, root],
      [root, openssl.issue("Other")],
    ]) {
      const keys = [{ ...keyOf(owner), certificate: keyOf(stranger).certificate }];
      expect(await verdict(() => write({ keys }, "x"))).toBe("key-mismatch");
    }
    await expect(writeKeystore(contents, "x", { iterations: 999 })).rejects.toThrow(RangeError);
  });
});
