/**
 * The engine, groups, ElGamal, proofs and oblivious transfer. `ostrakon/browser` is the same, prebuilt.
 *
 * @module ostrakon
 */
// Everything that this folder exports is promised for good, so add little.
export { createEngine } from "@ostrakon/crypto-lib/engine";
export { KernelUnavailableError, NotAMemberError } from "@ostrakon/crypto-lib";
export type {
  Context,
  Engine,
  EngineOptions,
  ExpOptions,
  Job,
  KernelChoice,
  KernelName,
  Secrecy,
} from "@ostrakon/crypto-lib";
export type { OutsourceOptions, OutsourceReason, OutsourceReport, ServerFault } from "@ostrakon/crypto-lib";
export { createRandom, type Random } from "@ostrakon/prng";

export { customGroup, groups, smallPrimes } from "@ostrakon/crypto-lib";
export type { Cofactor, Group, GroupOperations, GroupParameters, ModularGroup, Point } from "@ostrakon/crypto-lib";

export {
  decrypt,
  decryptNumbers,
  encrypt,
  encryptNumbers,
  generateKey,
  multiplyCiphertexts,
} from "@ostrakon/crypto-lib";
export type { Ciphertext, Encryption, EncryptOptions, PublicKey, SecretKey } from "@ostrakon/crypto-lib";

export { claimOf, prove, verify } from "@ostrakon/crypto-lib";
export { allOf, decryptsTo, encryptsOneOf, equalLogs, knowsLog, samePlaintext } from "@ostrakon/crypto-lib";
export type { Claim, Equation, Hashable, Proof, Statement } from "@ostrakon/crypto-lib";

export { answerTransfer, openTransfer, queryTransfer } from "@ostrakon/crypto-lib";
export type { Transfer, TransferOptions, TransferQuery, TransferResponse, TransferSecret } from "@ostrakon/crypto-lib";
