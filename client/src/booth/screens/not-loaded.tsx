import type { ComponentChildren, JSX } from "preact";
import { Heading } from "../../ui/focus.js";
import { Form } from "../../ui/form.js";
import { words } from "../words.js";

/** `children` say why. */
export function NotLoaded({ retry, children }: { retry: () => void; children: ComponentChildren }): JSX.Element {
  return (
    <Form onSubmit={retry}>
      <Heading>{words.notLoaded}</Heading>
      {children}
      <div class="actions">
        <button type="submit" class="main">
          {words.tryAgain}
        </button>
      </div>
    </Form>
  );
}
