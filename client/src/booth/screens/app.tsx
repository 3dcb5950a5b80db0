import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { isPlain } from "@ostrakon/protocol";
import { Frame } from "../../ui/frame.js";
import { LanguageMenu } from "../../ui/language-menu.js";
import { translate, Translated } from "../../ui/translated.js";
import type { Booth } from "../booth.js";
import { Challenge } from "../challenge/offer.js";
import { AwaitParts } from "../parts/lazy.js";
import { parts } from "../parts/loaded.js";
import { shownLanguage, words } from "../words.js";
import { Codes, Confirmed } from "./confirmation.js";
import { SelectionScreen } from "./selection.js";
import { Cancelled, Closed, Done } from "./done.js";
import { NotLoaded } from "./not-loaded.js";
import { Review } from "./review.js";
import { NotOpen, SignIn } from "./sign-in.js";
import { describeVoteStatus, ProblemAlert } from "./status.js";

function Loading({ booth }: { booth: Booth }): JSX.Element {
  if (!booth.state.failure) return <p role="status">{describeVoteStatus(booth.state) || words.loading}</p>;
  return (
    <NotLoaded retry={booth.on({ type: "load" })}>
      <ProblemAlert booth={booth} />
    </NotLoaded>
  );
}

function CurrentScreen({ booth }: { booth: Booth }): JSX.Element {
  const { screen, overview, contests = [] } = booth.state;
  if (!overview || screen.name === "loading") return <Loading booth={booth} />;
  const shared = { booth, manifest: overview.manifest, contests };
  // The whole ballot waits, so that the request tells nothing of the voter's pace, and its failure costs no choices.
  if (["contest", "review"].includes(screen.name) && !contests.every(isPlain) && !parts.value) {
    return <AwaitParts booth={booth} />;
  }
  switch (screen.name) {
    case "not-open":
      return <NotOpen {...shared} />;
    case "sign-in":
      return <SignIn booth={booth} overview={overview} />;
    case "contest": {
      const Widget = parts.value?.screenOf(contests[screen.at]) ?? SelectionScreen;
      return <Widget key={screen.at} {...shared} at={screen.at} />;
    }
    case "review":
    case "sending":
      return <Review {...shared} sealed={screen.sealed} />;
    case "challenge":
      return <Challenge booth={booth} screen={screen} />;
    case "codes":
      return <Codes {...shared} screen={screen} />;
    case "confirmed":
      return <Confirmed {...shared} />;
    case "receipt":
      return <Done {...shared} screen={screen} />;
    case "closed":
      return <Closed {...shared} />;
    case "cancelled":
      return <Cancelled {...shared} />;
  }
}

export function App({ booth }: { booth: Booth }): JSX.Element {
  const manifest = booth.state.overview?.manifest;
  const title = manifest ? `${translate(manifest, manifest.title)} – ${words.name}` : words.name;
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <Frame
      name={manifest ? <Translated manifest={manifest} text={manifest.title} /> : words.name}
      badge={manifest?.trial ? words.trial : undefined}
      menu={<LanguageMenu label={words.languageMenu} shown={shownLanguage()} offered={manifest?.languages} />}
    >
      <CurrentScreen booth={booth} />
      {manifest?.contact && (
        <p class="contact">
          {words.questions} <bdi>{manifest.contact}</bdi>
        </p>
      )}
    </Frame>
  );
}
