/** The two things that take the focus by themselves, so that a screen reader's user hears what has changed. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

export const ALERT_ID = "problem";

/** Takes the focus when its screen appears. */
export function Heading({ children }: { children: ComponentChildren }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  // This runs after the frame is drawn, since focusing forces a layout, which would lengthen the task that drew the screen.
  useEffect(() => {
    // An error that came with the screen is what the voter must hear first.
    if (document.activeElement?.id === ALERT_ID) return;
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

interface AlertProps {
  readonly occurrence: object;
  /** Needed on a screen that can show several alerts at once. */
  readonly id?: string;
  readonly children: ComponentChildren;
}

/** Takes the focus each time `occurrence` changes. */
export function Alert({ occurrence, id = ALERT_ID, children }: AlertProps): JSX.Element {
  const alert = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => alert.current?.focus(), [occurrence]);
  return (
    <p id={id} class="notice problem" role="alert" ref={alert} tabIndex={-1}>
      {children}
    </p>
  );
}
