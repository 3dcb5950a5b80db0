import type { ComponentChildren, JSX } from "preact";

interface FrameProps {
  readonly name: ComponentChildren;
  readonly badge?: string;
  readonly wide?: boolean;
  /** Stands in the masthead, opposite the name. */
  readonly menu?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** The masthead and the column that every page has. */
export function Frame({ name, badge, wide, menu, children }: FrameProps): JSX.Element {
  return (
    <div class={wide ? "wide" : undefined}>
      <header class="masthead">
        <div>
          <span class="name">
            <span>{name}</span> {badge && <span class="badge">{badge}</span>}
          </span>
          {menu}
        </div>
      </header>
      <main>{children}</main>
    </div>
  );
}
