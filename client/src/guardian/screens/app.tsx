import type { JSX } from "preact";
import { Frame } from "../../ui/frame.js";
import { Translated } from "../../ui/translated.js";
import type { Desk } from "../desk.js";
import { Attend } from "./attend.js";
import { BoardCopy } from "./board-copy.js";
import { Join, Load } from "./key.js";

const SCREENS = { loading: () => <h1>Loading…</h1>, join: Join, load: Load, attend: Attend };

export function App({ desk }: { desk: Desk }): JSX.Element {
  const manifest = desk.invitation.value?.manifest;
  const Screen = SCREENS[desk.screen.value];
  return (
    <Frame name={manifest ? <Translated manifest={manifest} text={manifest.title} /> : "Ostrakon"} badge="Guardian">
      <Screen desk={desk} />
      {desk.screen.value !== "attend" && <BoardCopy desk={desk} />}
      {manifest?.contact && (
        <p class="soft">
          Questions about this election: <bdi>{manifest.contact}</bdi>
        </p>
      )}
      <p class="soft trust">
        This page trusts the ballot box: its scripts come from there, and a dishonest box could send ones that steal
        your key. The command <code>ostrakon guardian</code> does not trust the box, and works with the same key file.
      </p>
    </Frame>
  );
}
