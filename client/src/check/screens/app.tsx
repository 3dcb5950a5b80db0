import type { JSX } from "preact";
import { Alert, Heading } from "../../ui/focus.js";
import { Form } from "../../ui/form.js";
import { Frame } from "../../ui/frame.js";
import { LanguageMenu } from "../../ui/language-menu.js";
import type { Check } from "../check.js";
import type { ProblemCode } from "../checker.js";
import { shownLanguage, words } from "../words.js";
import { Result } from "./result.js";

const WORTH_RETRYING: readonly ProblemCode[] = ["unreachable", "device-failed"];

function Failure({ check, failure }: { check: Check; failure: { problem: ProblemCode } }): JSX.Element {
  const { problem } = failure;
  const { name, notChecked, problems, advice, tryAgain } = words;
  if (problem === "no-link") {
    return (
      <>
        <Heading>{name}</Heading>
        <p>{problems[problem]}</p>
      </>
    );
  }
  return (
    <Form onSubmit={() => check.run()}>
      <h1>{notChecked}</h1>
      <Alert occurrence={failure}>{problems[problem]}</Alert>
      {WORTH_RETRYING.includes(problem) ? <button type="submit">{tryAgain}</button> : <p>{advice}</p>}
    </Form>
  );
}

export function App({ check }: { check: Check }): JSX.Element {
  const outcome = check.outcome.value;
  const { name, working } = words;
  const offered = outcome && "manifest" in outcome ? outcome.manifest.languages : [];
  return (
    <Frame name={name} menu={<LanguageMenu label={words.languageMenu} shown={shownLanguage()} offered={offered} />}>
      {!outcome ? (
        <>
          <h1>{name}</h1>
          <p role="status">{working}</p>
        </>
      ) : "problem" in outcome ? (
        <Failure check={check} failure={outcome} />
      ) : (
        <Result check={check} ballot={outcome} />
      )}
    </Frame>
  );
}
