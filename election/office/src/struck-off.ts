/** The voters who were removed before the opening, so that importing the same list again does not bring them back. */
import { digestOf } from "@ostrakon/protocol/encoding";
import type { OfficeContext } from "./context.js";
import { idKey } from "./voter-list/voter.js";

const SETTING = "struck off";

export interface StruckOff {
  has(id: string): boolean;
  add(id: string): Promise<void>;
  delete(id: string): Promise<void>;
}

export async function readStruckOff({ store, signer }: OfficeContext): Promise<StruckOff> {
  const marks = new Set(await store.readSetting<string[]>(SETTING));
  // An id may be an address, which must not stay in the folder.
  const markOf = (id: string): string => digestOf([signer.seed, idKey(id)]);
  const save = (): Promise<void> => store.writeSetting(SETTING, [...marks]);
  return {
    has: (id) => marks.size > 0 && marks.has(markOf(id)),
    add(id) {
      marks.add(markOf(id));
      return save();
    },
    async delete(id) {
      if (marks.delete(markOf(id))) await save();
    },
  };
}
