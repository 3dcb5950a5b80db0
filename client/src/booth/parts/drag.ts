/** Drags a row of a list by its grip. The list itself changes only at the drop, so a cancelled drag leaves no trace. */

/** This near to the top of the window or to the dock, the page scrolls. */
const EDGE_PX = 48;
const SCROLL_PX_PER_FRAME = 12;
/** A finger that moves less has only touched the grip. */
const SLOP_PX = 6;

/** `drop` gets the number of other rows that are to stand above this one, if that has changed. */
export function startDrag(down: PointerEvent, drop: (passed: number) => void): void {
  const grip = down.currentTarget as HTMLElement;
  const row = grip.closest("li");
  const list = row?.parentElement;
  if (!row || !list || !down.isPrimary || down.button !== 0) return;
  // A mouse would select the text that it passes.
  down.preventDefault();
  const rows = [...list.children] as HTMLElement[];
  const from = rows.indexOf(row);
  const others = rows.filter((each) => each !== row);
  const dock = document.querySelector(".dock");
  const listening = new AbortController();
  let [y, passed, hasMoved] = [down.clientY, from, false];

  const follow = (): void => {
    if (listening.signal.aborted) return;
    if (!row.isConnected) {
      listening.abort();
      return;
    }
    const { top, bottom } = list.getBoundingClientRect();
    const floor = Math.min(innerHeight, dock?.getBoundingClientRect().top ?? Infinity);
    if (hasMoved && y < EDGE_PX && top < EDGE_PX) scrollBy(0, -SCROLL_PX_PER_FRAME);
    if (hasMoved && y > floor - EDGE_PX && bottom > floor - EDGE_PX) scrollBy(0, SCROLL_PX_PER_FRAME);
    place();
    requestAnimationFrame(follow);
  };

  // Offsets are from the list, and leave out the shifts that are made here.
  const place = (): void => {
    const { offsetTop, offsetHeight } = row;
    const wanted = offsetTop + y + scrollY - down.pageY;
    const top = Math.max(0, Math.min(wanted, list.offsetHeight - offsetHeight));
    const middleOf = (each: HTMLElement): number => each.offsetTop + each.offsetHeight / 2;
    passed = others.filter((each, i) => middleOf(each) < (i < from ? top : top + offsetHeight)).length;
    row.style.transform = `translateY(${top - offsetTop}px)`;
    others.forEach((each, i) => {
      each.style.transform = `translateY(${(Number(i >= passed) - Number(i >= from)) * offsetHeight}px)`;
    });
  };

  const end = (isDropped: boolean): void => {
    if (isDropped) place();
    listening.abort();
    for (const each of rows) each.style.transform = "";
    row.removeAttribute("data-dragged");
    if (isDropped && passed !== from) drop(passed);
  };

  const onPointer = ({ type, pointerId, clientY }: PointerEvent): void => {
    if (pointerId !== down.pointerId) return;
    y = clientY;
    hasMoved ||= Math.abs(y - down.clientY) > SLOP_PX;
    if (type !== "pointermove") end(type === "pointerup");
  };
  const { signal } = listening;
  for (const type of ["pointermove", "pointerup", "pointercancel"] as const)
    addEventListener(type, onPointer, { signal });
  // Any key cancels, since Escape is meant to, and another may change the list.
  addEventListener(
    "keydown",
    () => {
      end(false);
    },
    { signal, capture: true },
  );
  grip.setPointerCapture(down.pointerId);
  row.setAttribute("data-dragged", "");
  follow();
}
