import type { ComponentChildren } from "preact";

/** Pass this as a message's argument where an element belongs, such as a link. */
export const SLOT = "\ufffc";

/** Puts `element` in the place of the message's one slot. */
export function fillSlot(message: string, element: ComponentChildren): ComponentChildren {
  const [before, after] = message.split(SLOT);
  return [before, element, after];
}
