import type { ComponentChildren, JSX } from "preact";

interface FrameProps {
  readonly name: ComponentChildren;
  readonly badge?: string;
  readonly wide?: boolean;
  readonly children: ComponentChildren;
}

/** The masthead and the column that every page has. */
export function Frame({ name, badge, wide, children }: FrameProps): JSX.Element {
  return (
    <div class={wide ? "wide" : undefined}>
      <header class="masthead">
        <div>
          <span class="name">{name}</span>
          {badge && <span class="badge">{badge}</span>}
        </div>
      </header>
      <main>{children}</main>
    </div>
  );
}

export function Facts({ facts }: { facts: readonly (readonly [string, ComponentChildren])[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(([term, value]) => [<dt key={term}>{term}</dt>, <dd key={`${term}:`}>{value}</dd>])}
    </dl>
  );
}
