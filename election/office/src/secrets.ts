/**
 * Every secret of an office follows from its seed, or from that of its code sheets. So no failure can lose a code, an interrupted step makes the same
 * codes again, and an old backup still has the codes of today. These derivations are part of the office folder's format.
 */
import { bytesToHex } from "@noble/hashes/utils.js";
import { fromBytes, hashTranscript, regroup, stretch } from "@ostrakon/crypto-lib";
import { contestsOf, newVotingCode, signingKeyFrom, type Manifest, type SigningKey } from "@ostrakon/protocol";
import { CODE_DIGITS, FINALISATION_DIGITS, primesOf, SEALED_BYTES } from "@ostrakon/protocol/return-codes";

/** What is printed for one voter of an election with return codes. */
export interface CodeSheet {
  readonly votingCode: string;
  readonly group: string;
  /** For each of the voter's contests: the options' codes, then those of the blanks. */
  readonly returnCodes: readonly (readonly string[])[];
  readonly confirmationCode: string;
  readonly finalisationCode: string;
}

interface Stream {
  bytes(count: number): Uint8Array;
}

function streamOf(label: (string | number)[]): Stream {
  let draws = 0;
  return { bytes: (count) => stretch([...label, draws++], count) };
}

export const officeKeyOf = (seed: string): SigningKey =>
  signingKeyFrom(hashTranscript(["ostrakon office key 1", seed]));

/** Shared with the code service alone. With it and a table, a voter's device could work out every return code. */
export const hashKeyOf = (sheetSeed: string): string => bytesToHex(hashTranscript(["ostrakon table key 1", sheetSeed]));

/** The code service's half of the finalisation code on the sheet with this voting code. Format 1 has none. */
export const serviceHalfOf = (sheetSeed: string, { format }: Manifest, code: string): string | undefined =>
  format === 1 ? undefined : bytesToHex(stretch(["ostrakon finalisation half 2", sheetSeed, code], SEALED_BYTES));

/** `serial` counts how often the voter's code has been replaced. */
export const votingCodeOf = (seed: string, voter: string, serial: number): string =>
  newVotingCode(streamOf(["ostrakon voting code 1", seed, voter, serial]));

/** Takes a certificate holder's place on the roll. No identity has this digest. */
export const voidCredentialOf = (seed: string, voter: string, serial: number): string =>
  bytesToHex(hashTranscript(["ostrakon void credential 1", seed, voter, serial]));

/** With two alike, a device could pass one option off as the other. */
function differentCodes(stream: Stream, count: number): string[] {
  const codes = new Set<string>();
  while (codes.size < count) {
    const bytes = Buffer.from(stream.bytes(2 * (count - codes.size)));
    for (let at = 0; at < bytes.length; at += 2) {
      // Values past the last whole multiple would favour the low codes.
      const value = bytes.readUInt16BE(at);
      if (value < 2 ** 16 - (2 ** 16 % 10 ** CODE_DIGITS))
        codes.add(String(value % 10 ** CODE_DIGITS).padStart(CODE_DIGITS, "0"));
    }
  }
  return [...codes];
}

/** Every code on it depends on the voting code, so a new sheet has nothing of the old one. */
export function codeSheetOf(
  sheetSeed: string,
  manifest: Manifest,
  { code, group }: { code: string; group: string },
): CodeSheet {
  const stream = streamOf(["ostrakon code sheet 1", sheetSeed, code]);
  const primes = contestsOf(manifest, group).map((contest) => primesOf(manifest, contest));
  const confirmationCode = newVotingCode(stream);
  const finalisation = fromBytes(stream.bytes(32)) % 10n ** BigInt(FINALISATION_DIGITS);
  return {
    votingCode: code,
    group,
    returnCodes: regroup(differentCodes(stream, primes.flat().length), primes),
    confirmationCode,
    finalisationCode: String(finalisation).padStart(FINALISATION_DIGITS, "0"),
  };
}
