/**
 * Every secret of an office follows from its one seed. So no failure can lose a code, an interrupted step makes the same
 * codes again, and an old backup still has the codes of today. These derivations are part of the office folder's format.
 */
import { bytesToHex } from "@noble/hashes/utils.js";
import { fromBytes, hashTranscript, regroup, stretch } from "@ostrakon/crypto-lib";
import { contestsOf, newVotingCode, signingKeyFrom, type Manifest, type SigningKey } from "@ostrakon/protocol";
import { CODE_DIGITS, FINALISATION_DIGITS, layoutOf } from "@ostrakon/protocol/return-codes";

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
export const hashKeyOf = (seed: string): string => bytesToHex(hashTranscript(["ostrakon table key 1", seed]));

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

export function codeSheetOf(
  seed: string,
  manifest: Manifest,
  { code, group }: { code: string; group: string },
): CodeSheet {
  const stream = streamOf(["ostrakon code sheet 1", seed, code]);
  const primes = layoutOf(manifest, contestsOf(manifest, group)).contests.map((contest) => contest.primes);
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
