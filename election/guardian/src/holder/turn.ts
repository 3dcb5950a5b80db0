import type { Context, ExpOptions } from "@ostrakon/crypto-lib";
import type { Election, Element, Setup } from "@ostrakon/protocol";
import { UntrustedElements, type GuardianKey } from "@ostrakon/protocol/threshold";
import type { BoardSummary } from "../key-holder.js";

/** What the holder works with while it answers one request. */
export interface Turn {
  readonly context: Context;
  readonly board: BoardSummary;
  readonly setup: Setup;
  /** This guardian's number. */
  readonly guardian: number;
  /** The secret signing key, from which the guardian's polynomials are derived. */
  readonly secret: string;
  readonly onProgress?: ExpOptions["onProgress"];
}

/** A turn on a board that has every guardian's key. */
export interface KeyedTurn extends Turn {
  readonly setup: Election;
  readonly keys: readonly GuardianKey[];
}

/** A turn on the closed board that the guardian has agreed to. */
export interface CountingTurn extends KeyedTurn {
  readonly closedBoard: string;
}

/** For bases that are raised to a long-lived secret. A base outside the group would give away a part of that secret. */
export async function readMembers({ context, setup }: Turn, texts: readonly string[]): Promise<Element[]> {
  const intake = new UntrustedElements(setup.group, "The request");
  const elements = texts.map(intake.element);
  await intake.verify(context.engine, []);
  return elements;
}
