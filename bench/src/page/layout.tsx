/** What the benchmark pages and the entropy page have in common. */
import type { ComponentChildren, JSX } from "preact";
import { download } from "@ostrakon/client/ui/download";
import { Facts } from "@ostrakon/client/ui/facts";
import { Frame } from "@ostrakon/client/ui/frame";
import { en as words } from "@ostrakon/locales/bench";
import { Navigation } from "./navigation.js";
import type { Page } from "./pages.js";
import { deviceDetails } from "./report.js";

export const Layout = ({
  page,
  children,
}: {
  page: Pick<Page, "file" | "title">;
  children: ComponentChildren;
}): JSX.Element => (
  <Frame name={words.name} wide>
    <Navigation current={page.file} />
    <h1>{page.title}</h1>
    {children}
    <section class="card">
      <h2>{words.device.title}</h2>
      <Facts facts={Object.entries(deviceDetails())} />
    </section>
  </Frame>
);

const MEDIA_TYPES = { json: "application/json", csv: "text/csv" };

interface ExportProps {
  /** The file's, without its extension. */
  readonly name: string;
  readonly format: keyof typeof MEDIA_TYPES;
  readonly write: () => string;
}

export const ExportButton = ({ name, format, write }: ExportProps): JSX.Element => (
  <button
    type="button"
    onClick={() => {
      download(`${name}.${format}`, MEDIA_TYPES[format], write());
    }}
  >
    {words.export({ format: format.toUpperCase() })}
  </button>
);
