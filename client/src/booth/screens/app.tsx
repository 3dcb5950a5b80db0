import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Frame } from "../../look/frame.js";
import { translate, Translated } from "../../look/translated.js";
import type { Booth } from "../booth.js";
import type { Overview } from "../session/api.js";
import { words } from "../words.js";
import { Confirmation } from "./confirmation.js";
import { ContestScreen } from "./contest.js";
import { Done } from "./done.js";
import { Form, ProblemAlert } from "./parts.js";
import { Review } from "./review.js";
import { SignIn } from "./sign-in.js";

function Consent({ answer }: { answer: (allowed: boolean) => void }): JSX.Element {
  return (
    <div class="notice" role="alert">
      <p>{words.consent}</p>
      <div class="actions">
        {[true, false].map((allowed) => (
          <button
            key={String(allowed)}
            type="button"
            onClick={() => {
              answer(allowed);
            }}
          >
            {allowed ? words.consentYes : words.consentNo}
          </button>
        ))}
      </div>
    </div>
  );
}

function CurrentScreen({ booth, overview }: { booth: Booth; overview: Overview }): JSX.Element {
  const shared = { booth, manifest: overview.manifest };
  const [screen, voter, receipt] = [booth.screen.value, booth.voter.value, booth.receipt.value];
  if (receipt) return <Done {...shared} receipt={receipt} />;
  if (voter && booth.sent.value) return <Confirmation {...shared} voter={voter} />;
  if (voter && screen === "review") return <Review {...shared} voter={voter} />;
  if (voter && typeof screen === "number" && screen < voter.contests.length) {
    return <ContestScreen key={screen} {...shared} voter={voter} at={screen} />;
  }
  return <SignIn booth={booth} overview={overview} />;
}

export function App({ booth }: { booth: Booth }): JSX.Element {
  const overview = booth.overview.value;
  useEffect(() => {
    if (overview) document.title = translate(overview.manifest, overview.manifest.title);
  }, [overview]);

  if (!overview) {
    return (
      <Frame name={words.booth}>
        {booth.problem.value ? (
          <Form onSubmit={() => booth.load()}>
            <ProblemAlert booth={booth} />
            <button type="submit">{words.tryAgain}</button>
          </Form>
        ) : (
          <p role="status">{words.loading}</p>
        )}
      </Frame>
    );
  }
  const { manifest } = overview;
  return (
    <Frame
      name={<Translated manifest={manifest} text={manifest.title} />}
      badge={manifest.trial ? words.trial : undefined}
    >
      {booth.consent.value && <Consent answer={booth.consent.value} />}
      <CurrentScreen booth={booth} overview={overview} />
      {manifest.contact && <p class="soft">{words.contact(manifest.contact)}</p>}
    </Frame>
  );
}
