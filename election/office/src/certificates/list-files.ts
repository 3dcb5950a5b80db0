/** From the files that an officer gives to the body of a `revocations` message. This loads node-forge. */
import { findSignerFault, KeystoreError, parseCertificates } from "@ostrakon/crypto-lib/keystore";
import { parseRevocationList, validateChain } from "@ostrakon/crypto-lib/keystore";
import type { Certificate, RevocationList, SignerFault } from "@ostrakon/crypto-lib/keystore";
import { bytesToHex } from "@noble/hashes/utils.js";
import { areValidAt, loadCertificateRules, loadListRules } from "@ostrakon/protocol";
import { MAX_CERTIFICATE_BYTES, MAX_CHAIN_LENGTH, MAX_LIST_BYTES } from "@ostrakon/protocol";
import type { RevocationLists, StatedList } from "@ostrakon/protocol";
import { OfficeError } from "../office-error.js";
import { EncodingError } from "../text-encodings.js";
import { asPemOrDer } from "./authority-files.js";

/** The longest list fits, as PEM in UTF-16. */
const MAX_FILE_BYTES = 4 * MAX_LIST_BYTES;

const FAULTS: Partial<Record<SignerFault, string>> = {
  "bad-signature": "badSignature",
  "not-a-ca": "notAllowed",
  "key-usage": "notAllowed",
  "weak-algorithm": "weakAlgorithm",
};

const hexOf = ({ der }: Certificate): string => bytesToHex(der);

function reading<T>(code: "list-unreadable" | "list-certificates-unreadable", read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof EncodingError) throw new OfficeError(code, { detail: "It is neither DER nor text." });
    throw error instanceof KeystoreError ? new OfficeError(code, { detail: error.message }) : error;
  }
}

/** The list, and any certificates that a PEM file has beside it. */
function readListFile(bytes: Uint8Array): { list: RevocationList; beside: Certificate[] } {
  const tooLarge = (): OfficeError => new OfficeError("revocation-list-too-large", { limit: MAX_LIST_BYTES });
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge();
  const input = reading("list-unreadable", () => asPemOrDer(bytes));
  if (typeof input !== "string" && input.length > MAX_LIST_BYTES) throw tooLarge();
  const list = reading("list-unreadable", () => parseRevocationList(input));
  if (list.der.length > MAX_LIST_BYTES) throw tooLarge();
  const hasCertificates = typeof input === "string" && input.includes("CERTIFICATE-----");
  return {
    list,
    beside: hasCertificates ? reading("list-certificates-unreadable", () => parseCertificates(input)) : [],
  };
}

function explainNoSigner(list: RevocationList, trusted: readonly Certificate[], faults: SignerFault[]): OfficeError {
  const issuer = list.issuer.text;
  // An authority's other keys all give a bad signature, which says least.
  const fault = faults.find((each) => each !== "bad-signature") ?? faults.at(0);
  if (fault) return new OfficeError("list-signature-unfit", { issuer, fault: FAULTS[fault] ?? "other" });
  const below = trusted.find((authority) => authority.issuer.text === issuer);
  return below
    ? new OfficeError("list-from-above", { issuer, authority: below.subject.text })
    : new OfficeError("list-signer-unknown", { issuer });
}

/** The chains from the list's signer to an authority of the election that the board takes at `now`. There is at least one. */
async function findChains(
  list: RevocationList,
  trusted: readonly Certificate[],
  others: readonly Certificate[],
  now: string,
): Promise<(readonly Certificate[])[]> {
  const { findChainFault } = await loadListRules();
  const intermediates = [...new Map(others.map((each) => [each.fingerprint, each])).values()];
  const judged = [...trusted, ...intermediates].map((signer) => ({ signer, fault: findSignerFault(list, signer) }));
  // Otherwise the search could settle on an expired certificate that has a renewed twin.
  const validNow = (all: readonly Certificate[]): Certificate[] => all.filter((each) => areValidAt([hexOf(each)], now));
  const options = { trusted: validNow(trusted), intermediates: validNow(intermediates), at: list.thisUpdate };
  const outcomes = judged.flatMap(({ signer, fault }): (readonly Certificate[] | string)[] => {
    if (fault) return [];
    if (!areValidAt([hexOf(signer)], now)) return ["not valid now"];
    const outcome = validateChain(signer, options);
    return [outcome.valid ? (findChainFault(outcome.chain, options.at) ?? outcome.chain) : outcome.reason];
  });
  if (outcomes.length === 0) {
    const faults = judged.flatMap(({ fault }) => (fault && fault !== "other-issuer" ? fault : []));
    throw explainNoSigner(list, trusted, faults);
  }
  const chains = outcomes.filter((outcome) => typeof outcome !== "string");
  const [first] = outcomes;
  if (chains.length === 0 && typeof first === "string")
    throw new OfficeError("list-signer-untrusted", { issuer: list.issuer.text, detail: first });
  return chains;
}

const fitsMessage = (chain: readonly Certificate[]): boolean =>
  chain.length <= MAX_CHAIN_LENGTH && chain.every(({ der }) => der.length <= MAX_CERTIFICATE_BYTES);

/** The signer is looked for in the manifest, in the files, and in the chains of the lists in force. */
export async function readList(
  lists: RevocationLists,
  file: Uint8Array,
  certificateFiles: readonly Uint8Array[],
  now: string,
): Promise<{ issuer: string; body: StatedList }> {
  const [{ readAuthorities, readCertificate }, { statementOf }] = await Promise.all([
    loadCertificateRules(),
    loadListRules(),
  ]);
  const { list, beside } = readListFile(file);
  const given = certificateFiles.flatMap((bytes) =>
    reading("list-certificates-unreadable", () => parseCertificates(asPemOrDer(bytes))),
  );
  const known = lists.inForce.flatMap(({ chain }) => chain.map(readCertificate));
  const issuer = list.issuer.text;
  const found = await findChains(list, readAuthorities(lists.policy), [...beside, ...given, ...known], now);
  const chains = found.filter(fitsMessage).map((chain) => chain.map(hexOf));
  if (chains.length === 0) throw new OfficeError("list-chain-too-long", { issuer });
  const chain = chains.find((each) => !lists.revokesAny(lists.dependenciesOf(each)));
  if (!chain) throw new OfficeError("list-signer-revoked", { issuer });
  return { issuer, body: { ...statementOf(list), chain } };
}
