import type { JSX } from "preact";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { Frame } from "../../ui/frame.js";
import { Translated } from "../../ui/translated.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import type { PageState } from "../page-state.js";
import { Attend } from "./attend.js";
import { StoredCopies } from "./board-copy.js";
import { Join, Load, PasteLink } from "./key-file.js";
import { SavePage } from "./save-page.js";

const SCREENS = {
  loading: () => <h1>{pageWords.loading}</h1>,
  save: SavePage,
  link: PasteLink,
  join: Join,
  load: Load,
};

export function App({ page }: { page: PageState }): JSX.Element {
  const attendance = page.attendance.value;
  const manifest = attendance?.manifest ?? page.invitation.value?.manifest;
  const Screen = SCREENS[page.screen.value];
  return (
    <Frame
      name={manifest ? <Translated manifest={manifest} text={manifest.title} /> : "Ostrakon"}
      badge={pageWords.pageTitle}
    >
      {attendance ? (
        <Attend page={page} attendance={attendance} />
      ) : (
        <>
          <Screen page={page} />
          <StoredCopies page={page} />
        </>
      )}
      {manifest?.contact && (
        <p class="soft">{fillSlot(pageWords.contact({ contact: SLOT }), <bdi>{manifest.contact}</bdi>)}</p>
      )}
      {page.screen.value !== "save" && page.screen.value !== "loading" && (
        <p class="soft trust">
          {pageWords.trust[page.place]} {fillSlot(pageWords.command({ command: SLOT }), <code>ostrakon guardian</code>)}
        </p>
      )}
    </Frame>
  );
}
