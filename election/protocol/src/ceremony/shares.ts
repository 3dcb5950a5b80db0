/** Shares on their way from one guardian to another. Equation numbers are ElectionGuard's. */
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { fromBytes, knowsLog, prove, range, stretch, toBytes } from "@ostrakon/crypto-lib";
import type { Claim, Context, Engine, Proof } from "@ostrakon/crypto-lib";
import type { Element, Setup } from "../election.js";
import { shareMask1 } from "../formats/1/share-mask.js";
import { bytesOf, H, Hq } from "../hashes.js";
import { ceremonyKeyOf } from "./key-labels.js";

export interface Route {
  readonly from: number;
  readonly to: number;
  /** The recipient's public key for shares. */
  readonly kappa: Element;
}

export interface SealedShares {
  readonly alpha: Element;
  /** One share for each of the election's keys, joined and masked, in hex. */
  readonly masked: string;
}

/** Masks or unmasks, with a stream from the key of equation 16. */
function applyMask(
  setup: Setup,
  { from, to, kappa }: Route,
  alpha: Element,
  beta: Element,
  data: Uint8Array,
): Uint8Array {
  const key = H(ceremonyKeyOf(setup), 0x11, [from, to, ...bytesOf(setup.group, [kappa, alpha, beta])]);
  const stream =
    setup.manifest.format === 1
      ? shareMask1(key, from, to, data.length)
      : stretch(["ostrakon share mask 2", key], data.length);
  return data.map((byte, i) => byte ^ stream[i]);
}

/** The sender knows the nonce of alpha (equation 22). */
export function sharesClaim(setup: Setup, { from, to }: Route, { alpha, masked }: SealedShares): Claim<Element> {
  const { group } = setup;
  return {
    group,
    statements: [knowsLog(group.g, alpha)],
    challenge: ([gamma]) =>
      Hq(group, ceremonyKeyOf(setup), 0x12, [from, to, ...bytesOf(group, [gamma, alpha]), hexToBytes(masked)]),
  };
}

export async function sealShares(
  context: Context,
  setup: Setup,
  route: Route,
  shares: readonly bigint[],
): Promise<SealedShares & { proof: Proof }> {
  const { group } = setup;
  const xi = context.random.below(group.q);
  const jobs = [group.g, route.kappa].map((base) => ({ base, exponent: xi }));
  const [alpha, beta] = await context.engine.exp(group, jobs, { outsource: "never" });
  const data = concatBytes(...shares.map((share) => toBytes(share, group.scalarBytes)));
  const sealed = { alpha, masked: bytesToHex(applyMask(setup, route, alpha, beta, data)) };
  return { ...sealed, proof: await prove(context, sharesClaim(setup, route, sealed), [xi]) };
}

/** The numbers that were sent (equation 23). They are not yet checked against the sender's commitments. */
export async function openShares(
  engine: Engine,
  setup: Setup,
  route: Route,
  { alpha, masked }: SealedShares,
  zeta: bigint,
): Promise<bigint[]> {
  const { scalarBytes } = setup.group;
  const [beta] = await engine.exp(setup.group, [{ base: alpha, exponent: zeta }], { outsource: "never" });
  const data = applyMask(setup, route, alpha, beta, hexToBytes(masked));
  return range(data.length / scalarBytes).map((k) => fromBytes(data.subarray(k * scalarBytes, (k + 1) * scalarBytes)));
}
