/** Which of a team's elections a visit is for. */
import { isOver, listElections, type Identity } from "@ostrakon/guardian";
import type { BoxPort } from "@ostrakon/transport";

/** The ids of those that are not over, or else of the latest. `board` is the hash of a closed board that was agreed to. */
export async function chooseElections(box: BoxPort, identity: Identity, board?: string): Promise<string[]> {
  const all = identity.format === 1 ? [] : await listElections(box, identity);
  const running = all.filter(({ phase }) => !isOver(phase));
  const agreed = board === undefined ? [] : all.filter(({ closedBoard }) => closedBoard === board);
  const chosen = [agreed, running, all.slice(0, 1)].find(({ length }) => length > 0);
  // Attending the first election says what has become of it.
  return chosen?.map(({ id }) => id) ?? [identity.election];
}
