import { useSignal } from "@preact/signals";
import type { JSX, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Contest } from "@ostrakon/protocol";
import type { Option } from "../../ui/options.js";
import { withdrawnFrom } from "../news.js";
import type { ScreenProps } from "../screens/props.js";
import { startDrag } from "./drag.js";
import { fullNameOf, OptionText } from "./option-text.js";
import { moveDown, moveTo, moveUp, rankOf, toggleEqual, without, type Ranks } from "./ranking.js";
import { words } from "./words.js";

interface OrderListProps extends ScreenProps {
  readonly contest: Contest;
  readonly ranks: Ranks;
  /** `id` is the option that the change is about, if it is about one. */
  readonly change: (ranks: Ranks, id?: string) => void;
}

const ICONS = {
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  equal: "M6 9h12M6 15h12",
  remove: "M7 7l10 10M17 7 7 17",
  grip: "M9 6h.1M9 12h.1M9 18h.1M15 6h.1M15 12h.1M15 18h.1",
};

const Icon = ({ name }: { name: keyof typeof ICONS }): JSX.Element => (
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

/** The ranked options in their order, each with the controls that move it. */
export function OrderList({ booth, manifest, contest, ranks, change }: OrderListProps): JSX.Element {
  const withdrawn = withdrawnFrom(booth.state, contest);
  const mayBeEqual = contest.method === "schulze";
  /** The ranking that "Start again" has taken away, until another is begun. */
  const cleared = useSignal<Ranks | undefined>(undefined);
  const heading = useRef<HTMLHeadingElement>(null);
  const used = useRef<{ readonly control: HTMLElement; readonly top: number } | undefined>(undefined);

  useLayoutEffect(() => {
    if (ranks.length > 0) cleared.value = undefined;
    if (!used.current) return;
    const { control, top } = used.current;
    used.current = undefined;
    // A row that is moved loses the focus. The page follows it, so that the next tap moves the same option again.
    control.focus({ preventScroll: true });
    scrollBy(0, control.getBoundingClientRect().top - top);
    control.scrollIntoView({ block: "nearest" });
  });

  function changeBy(control: HTMLElement, next: Ranks, id?: string): void {
    used.current = { control, top: control.getBoundingClientRect().top };
    change(next, id);
  }

  function remove({ currentTarget, detail }: TargetedMouseEvent<HTMLElement>, id: string): void {
    // The second half of a double click would remove the option that has moved up.
    if (detail > 1) return;
    const row = currentTarget.closest("li");
    const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
    (neighbour?.querySelector<HTMLElement>(".remove") ?? heading.current)?.focus();
    change(without(ranks, id), id);
  }

  function row(option: Option): JSX.Element {
    const { id } = option;
    const [rank, named] = [rankOf(ranks, id), { option: fullNameOf(manifest, option) }];
    const [isAlone, isEqual] = [ranks[rank].length === 1, ranks[rank][0] !== id];
    // Never `disabled`, which would drop the focus when an option reaches an end of the list.
    const mover = (name: "up" | "down" | "equal", move: typeof moveUp, isIdle: boolean): JSX.Element => (
      <button
        type="button"
        title={words[name](named)}
        aria-label={words[name](named)}
        aria-disabled={isIdle}
        aria-pressed={name === "equal" ? isEqual : undefined}
        onClick={({ currentTarget }) => {
          if (!isIdle) changeBy(currentTarget, move(ranks, id), id);
        }}
      >
        <Icon name={name} />
      </button>
    );
    const drop = (passed: number): void => {
      // The rank of the last row that stays above it.
      const others = without(ranks, id);
      change(moveTo(ranks, id, 1 + rankOf(others, others.flat()[passed - 1])), id);
    };
    return (
      <li key={id} value={rank + 1} class={isEqual ? "equal" : undefined}>
        <select
          aria-label={words.rankOf(named)}
          value={rank}
          onChange={({ currentTarget }) => {
            changeBy(currentTarget, moveTo(ranks, id, Number(currentTarget.value)), id);
          }}
        >
          {ranks.map((_, each) => (
            <option key={each} value={each}>
              {each + 1}
            </option>
          ))}
        </select>
        <OptionText manifest={manifest} option={option} isWithdrawn={withdrawn.includes(option)} />
        <span
          class="grip"
          onPointerDown={(event) => {
            startDrag(event, drop);
          }}
        >
          <Icon name="grip" />
        </span>
        <span class="moves">
          {mover("up", moveUp, isAlone && rank === 0)}
          {mover("down", moveDown, isAlone && rank === ranks.length - 1)}
          {mayBeEqual && mover("equal", toggleEqual, rank === 0 && !isEqual)}
          <button
            type="button"
            class="remove"
            title={words.remove(named)}
            aria-label={words.remove(named)}
            onClick={(event) => {
              remove(event, id);
            }}
          >
            <Icon name="remove" />
          </button>
        </span>
      </li>
    );
  }

  const ranked = ranks.flat().flatMap((id) => contest.options.filter((option) => option.id === id));
  return (
    <section class="order">
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {words.order}
        </h2>
        {(ranked.length > 0 || cleared.value) && (
          <button
            type="button"
            class="plain"
            onClick={({ currentTarget }) => {
              const next = cleared.value ?? [];
              cleared.value = ranked.length > 0 ? ranks : undefined;
              changeBy(currentTarget, next);
            }}
          >
            {ranked.length > 0 ? words.startAgain : words.undo}
          </button>
        )}
      </header>
      <p class="soft small">
        {ranked.length > 0 ? `${words.orderHint} ${mayBeEqual ? words.equalHint : ""}` : words.noneRanked}
      </p>
      {ranked.length > 0 && <ol>{ranked.map(row)}</ol>}
    </section>
  );
}
