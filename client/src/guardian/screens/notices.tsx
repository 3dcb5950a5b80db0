/** The guardian's data, in the catalogue's words. */
import type { JSX } from "preact";
import type { Fact, Notice } from "@ostrakon/guardian";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { Facts } from "../../ui/facts.js";
import { Alert } from "../../ui/focus.js";
import type { PageState } from "../page-state.js";

export function FailureAlert({ page }: { page: PageState }): JSX.Element | null {
  const failure = page.failure.value;
  if (!failure) return null;
  return (
    <Alert occurrence={failure}>
      {describe(en, failure.problem)} {failure.isFailedCheck && en["tell-everybody"]}
    </Alert>
  );
}

export const Warnings = ({ warnings }: { warnings: readonly Notice[] }): JSX.Element => (
  <>
    {warnings.map((warning, i) => (
      <p key={i} class="notice">
        {describe(en, warning)}
      </p>
    ))}
  </>
);

export const FactTable = ({ facts }: { facts: readonly Fact[] }): JSX.Element => (
  <Facts facts={facts.map((fact) => [describe(en.terms, fact), describe(en, fact)])} />
);
