import { runningIn } from "./field.js";
import type { Field, Order } from "./seats.js";

/** A strict partial order: if a beats b and b beats c, a beats c. Two options may be level, and being level need not carry over. */
type Beats = (a: number, b: number) => boolean;

/** Cuts a list, in which no option follows one that it beats, wherever all before beat all after. */
function placesOf(sorted: readonly number[], beats: Beats): number[][] {
  const places: number[][] = [];
  let lastLevel = -1;
  for (const [at, option] of sorted.entries()) {
    if (at > lastLevel) places.push([]);
    places[places.length - 1].push(option);
    lastLevel = Math.max(
      lastLevel,
      sorted.findLastIndex((other) => !beats(option, other)),
    );
  }
  return places;
}

/** Takes again and again the luckiest of the options that none of the rest beats. */
function drawOrder(luckiestFirst: readonly number[], beats: Beats): number[] {
  const beaters = new Map(
    luckiestFirst.map((option) => [option, luckiestFirst.filter((a) => beats(a, option)).length]),
  );
  return luckiestFirst.map(() => {
    const [[next]] = [...beaters].filter(([, count]) => count === 0);
    beaters.delete(next);
    for (const [option, count] of beaters) if (beats(next, option)) beaters.set(option, count - 1);
    return next;
  });
}

/** Gives the seats to the first options (docs/methods.md, "From an order to seats"). One without support wins nothing. */
export function orderBy(field: Field, beats: Beats, hasSupport: (option: number) => boolean): Order {
  const { seats, lot } = field;
  const running = runningIn(field);
  const above = new Map(running.map((option) => [option, running.filter((other) => beats(other, option)).length]));
  const beatenBy = (option: number): number => above.get(option) ?? 0;
  const sorted = running.toSorted((a, b) => beatenBy(a) - beatenBy(b));
  const places = placesOf(sorted, beats);

  const eligible = sorted.filter(hasSupport);
  const reopen = eligible.find((option) => option === field.reopen);
  const seatsAt = (option: number, ahead: number): number =>
    option === reopen ? Math.max(0, seats - ahead) : Number(ahead < seats);
  const mostOf = (option: number): number =>
    reopen !== undefined && beats(reopen, option) ? 0 : seatsAt(option, beatenBy(option));
  const leastOf = (option: number): number => {
    const rivals = eligible.filter((other) => other !== option && !beats(option, other));
    return reopen !== undefined && rivals.includes(reopen) ? 0 : seatsAt(option, rivals.length);
  };
  const open = eligible.filter((option) => mostOf(option) > leastOf(option)).sort((a, b) => a - b);
  if (!lot) {
    const elected = eligible.flatMap((option) => Array<number>(leastOf(option)).fill(option));
    return { elected, tied: open, places, drawn: [] };
  }

  const luckiestFirst = eligible.toSorted((a, b) => lot.indexOf(a) - lot.indexOf(b));
  const elected = drawOrder(luckiestFirst, beats).slice(0, seats);
  if (reopen !== undefined && elected.includes(reopen)) {
    const from = elected.indexOf(reopen);
    elected.splice(from, seats, ...Array<number>(seats - from).fill(reopen));
  }
  return { elected, tied: [], places, drawn: open };
}
