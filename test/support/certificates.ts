/** An organisation's authority and its members' files, all made by OpenSSL. */
import { sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkElection, credentialOfIdentity, prepareBallot } from "@ostrakon/protocol";
import { AUTHORITY, opensslFolder } from "./openssl.js";
import { quickDraft } from "./voters.js";

export const hexOf = ({ der }) => Buffer.from(der).toString("hex");
export const withBallotLabel = (hash) => Buffer.concat([Buffer.from("ostrakon ballot 1"), Buffer.of(0), hash]);
export const SIGNING = ["keyUsage=critical,digitalSignature", "extendedKeyUsage=clientAuth"];
export const NAMES_A_LIST = "crlDistributionPoints=URI:http://example.org/ca.crl";

/** A time as `openssl ca` takes it. */
export const stampIn = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString().replace(/[-:T]|\.\d+/g, "");

export function organisation() {
  const ssl = opensslFolder();
  const root = ssl.issue("/O=Example/CN=Example Root", { holder: ssl.rsaKey(), extensions: AUTHORITY });
  const issuing = ssl.issue("/O=Example/CN=Example Members", { by: root, extensions: AUTHORITY });
  // Making an RSA key takes long, and no rule looks at whose it is.
  const holder = ssl.rsaKey();

  const member = (name, { subject = name, extensions = SIGNING, mail = `${name}@example.org`, ...rest } = {}) =>
    ssl.issue(subject, {
      by: issuing,
      holder,
      extensions: [...extensions, ...(mail ? [`subjectAltName=email:${mail}`] : [])],
      ...rest,
    });

  /** Valid between two times, in hours from now. Only `openssl ca` takes those. */
  function dated(name, ...hours) {
    const [from, until] = hours.map(stampIn);
    const own = `database=${ssl.save("")}\nnew_certs_dir=.\nrand_serial=yes\ndefault_md=sha256\npolicy=any`;
    const config = ssl.save(`[ca]\ndefault_ca=own\n[own]\n${own}\n[any]\nemailAddress=supplied\n`);
    const request = ssl.save(ssl.run("req", "-new", "-key", holder.file, "-subj", `/emailAddress=${name}@example.org`));
    const pem = ssl.run(
      ...["ca", "-batch", "-notext", "-config", config, "-in", request, "-startdate", from, "-enddate", until],
      ...["-cert", issuing.file, "-keyfile", issuing.holder.file],
    );
    const file = ssl.save(pem);
    return { holder, file, der: ssl.run("x509", "-in", file, "-outform", "der") };
  }

  /** The path of a PKCS#12 file, which has the intermediate authority too. */
  function keystore(certificate, password, ...args) {
    const path = join(ssl.path, `${ssl.save("")}.p12`);
    writeFileSync(path, ssl.keystore(certificate, password, "-certfile", issuing.file, ...args));
    return path;
  }

  const draft = (identity = "email", scheme = "homomorphic") =>
    quickDraft(scheme, {
      guardians: { count: 1, quorum: 1 },
      credentials: [{ kind: "certificate", identity, authorities: [hexOf(root)] }],
    });

  const draftUnder = (...authorities) => ({
    ...draft(),
    credentials: [{ kind: "certificate", identity: "email", authorities: authorities.map(hexOf) }],
  });

  /** A voter's key that signs through Node's OpenSSL, and checks nothing. */
  const keyOf = ({ id, credentials }, identity, certificate, chain = [issuing]) => ({
    public: credentialOfIdentity(id, credentials[0].identity ?? "email", identity),
    certificates: [certificate, ...chain].map(hexOf),
    sign: (hash) => sign("sha256", withBallotLabel(hash), certificate.holder.privateKey).toString("hex"),
  });

  return { ssl, root, issuing, member, dated, keystore, draft, draftUnder, keyOf };
}

/** A ballot that follows the voter's last one. */
export async function ballotBy({ context, box }, { id }, key, choices) {
  const election = await checkElection(context.engine, await box.status(id));
  const { group = "all", tracker = null } = (await box.voter(id, key.public)) ?? {};
  return (await prepareBallot(context, election, { key, group })).seal(choices, tracker);
}
