import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { en as words } from "@ostrakon/locales/public";
import { Frame } from "../../ui/frame.js";
import { translate } from "../../ui/translated.js";
import type { PublicPage } from "../page.js";
import { Changes } from "./changes.js";
import { Fingerprints } from "./fingerprints.js";
import { Guardians } from "./guardians.js";
import { BallotLookUp } from "./look-up.js";
import { Signatures } from "./minutes.js";
import { Notices } from "./notices.js";
import { Overview } from "./overview.js";
import { Pages } from "./pages.js";
import type { SectionProps } from "./parts.js";
import { Results } from "./results.js";
import { Secrecy } from "./secrecy.js";
import { Turnout } from "./turnout.js";
import { Verify } from "./verify.js";

function Election(props: SectionProps): JSX.Element {
  const { page, shown } = props;
  const title = translate(shown.manifest, shown.manifest.title);
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <>
      <Overview {...props} />
      {/* A reader who follows the link on a receipt wants the look-up first. */}
      {page.seeksBallot && <BallotLookUp {...props} />}
      <Notices {...props} />
      <Results {...props} />
      <Turnout {...props} />
      {!page.seeksBallot && <BallotLookUp {...props} />}
      <Verify {...props} />
      <Changes {...props} />
      <Secrecy {...props} />
      <Guardians {...props} />
      <Fingerprints {...props} />
      <Pages {...props} />
      <Signatures {...props} />
    </>
  );
}

export function App({ page }: { page: PublicPage }): JSX.Element {
  const [shown, loadFailure] = [page.poller.shown.value, page.poller.loadFailure.value];
  return (
    <Frame name={words.name} badge={shown?.manifest.trial ? words.trial : undefined}>
      {!shown && <h1>{loadFailure ? words.cannotBeShown : words.loading}</h1>}
      {loadFailure && (
        <p class="notice problem" role="alert">
          {words.loadFailures[loadFailure]} {shown && words.mayBeOutOfDate}
        </p>
      )}
      {shown && <Election page={page} shown={shown} />}
    </Frame>
  );
}
