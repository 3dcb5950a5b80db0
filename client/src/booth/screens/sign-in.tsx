import type { JSX } from "preact";
import { Translated } from "../../look/translated.js";
import type { Booth } from "../booth.js";
import type { Overview } from "../session/api.js";
import { timeIn, words } from "../words.js";
import { CodeField, Form, Heading, ProblemAlert } from "./parts.js";
import { TrialSwitches } from "./trial.js";

export function SignIn({ booth, overview }: { booth: Booth; overview: Overview }): JSX.Element {
  const { manifest, voting, closes } = overview;
  const looksUp = voting === "closed" && manifest.codeService !== undefined;
  if (voting !== "open" && !looksUp) {
    return (
      <>
        <Heading>{words.problems[voting]}</Heading>
        {voting === "not-open" && <p>{words.opensAt(timeIn(manifest.timezone, manifest.opens))}</p>}
      </>
    );
  }
  return (
    <Form onSubmit={() => booth.signIn()}>
      <Heading>{looksUp ? words.problems.closed : words.signIn}</Heading>
      {manifest.description && (
        <p class="prose">
          <Translated manifest={manifest} text={manifest.description} />
        </p>
      )}
      <p class="soft">{looksUp ? words.closedLookUp : words.closesAt(timeIn(manifest.timezone, closes))}</p>
      <ProblemAlert booth={booth} />
      <CodeField booth={booth} code={booth.code} label={words.codeLabel} hint={words.codeHint} />
      {manifest.trial && <TrialSwitches booth={booth} manifest={manifest} />}
      <div class="actions">
        <button type="submit" class="main" aria-disabled={booth.busy.value}>
          {words.start}
        </button>
      </div>
    </Form>
  );
}
