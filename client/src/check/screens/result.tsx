import type { JSX } from "preact";
import { certificatePolicyOf, type IdentityKind } from "@ostrakon/protocol";
import type { CheckedBallot } from "@ostrakon/protocol/verification";
import { AnswerList } from "../../ui/answer-list.js";
import { Heading } from "../../ui/focus.js";
import { Tracker } from "../../ui/hash.js";
import { Translated } from "../../ui/translated.js";
import type { Check } from "../check.js";
import { words } from "../words.js";
import { ComparisonForm } from "./comparison-form.js";
import { Election } from "./election.js";

function Choices({ ballot: { manifest, contests } }: { ballot: CheckedBallot }): JSX.Element {
  return (
    <section id="choices" class="card">
      <h2>1. {words.choices}</h2>
      {contests.map(({ contest, answer }) => (
        <div key={contest.id}>
          <h3>
            <Translated manifest={manifest} text={contest.title} />
          </h3>
          <AnswerList manifest={manifest} contest={contest} answer={answer} words={words.answer} blank={words.blank} />
        </div>
      ))}
    </section>
  );
}

/** With certificates all voters have the same link, so the voter's identity must show whose ballot this is. */
function IdentityCheck({ check, kind }: { check: Check; kind: IdentityKind }): JSX.Element {
  const { question, labels, hint, compare, comparisons } = words.holder;
  return (
    <section id="holder" class="card">
      <h2>4. {question}</h2>
      <ComparisonForm
        id="identity"
        label={labels[kind]}
        hint={hint}
        button={compare}
        answer={check.identityComparison.value}
        messages={comparisons}
        compare={({ value }) => check.compareIdentity(value)}
      />
    </section>
  );
}

/** It gives no verdict: only the voter knows what was chosen, and what the booth showed. */
export function Result({ check, ballot }: { check: Check; ballot: CheckedBallot }): JSX.Element {
  const policy = certificatePolicyOf(ballot.manifest);
  return (
    <>
      <Heading>{policy ? words.holder.heading : words.heading}</Heading>
      <p class="notice">
        <strong>{words.notCast}</strong> {words.onlyATest}
      </p>
      <Choices ballot={ballot} />
      <section id="tracker" class="card">
        <h2>2. {words.tracker}</h2>
        <p>{words.trackerDetail}</p>
        <p>
          <Tracker tracker={ballot.tracker} />
        </p>
      </section>
      <Election check={check} ballot={ballot} />
      {policy && <IdentityCheck check={check} kind={policy.identity} />}
      <h2>{words.ifSame}</h2>
      <p>{words.goBack}</p>
      <h2>{words.ifDifferent}</h2>
      <p>{words.advice}</p>
      {ballot.manifest.contact && (
        <p>
          {words.contact} <bdi>{ballot.manifest.contact}</bdi>
        </p>
      )}
      <p class="soft">{words.history}</p>
    </>
  );
}
