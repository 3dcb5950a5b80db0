import type { JSX } from "preact";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { Frame } from "../../ui/frame.js";
import { Translated } from "../../ui/translated.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import type { PageState } from "../page-state.js";
import { Attend } from "./attend.js";
import { BoardCopy } from "./board-copy.js";
import { Join, Load } from "./key-file.js";

const SCREENS = { loading: () => <h1>{pageWords.loading}</h1>, join: Join, load: Load, attend: Attend };

export function App({ page }: { page: PageState }): JSX.Element {
  const manifest = page.invitation.value?.manifest;
  const Screen = SCREENS[page.screen.value];
  return (
    <Frame
      name={manifest ? <Translated manifest={manifest} text={manifest.title} /> : "Ostrakon"}
      badge={pageWords.pageTitle}
    >
      <Screen page={page} />
      {page.screen.value !== "attend" && <BoardCopy page={page} />}
      {manifest?.contact && (
        <p class="soft">{fillSlot(pageWords.contact({ contact: SLOT }), <bdi>{manifest.contact}</bdi>)}</p>
      )}
      <p class="soft trust">{fillSlot(pageWords.trust({ command: SLOT }), <code>ostrakon guardian</code>)}</p>
    </Frame>
  );
}
