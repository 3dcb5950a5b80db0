/** The guardian's data, in the catalogue's words. */
import type { JSX } from "preact";
import type { Fact, Notice } from "@ostrakon/guardian";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { Facts } from "../../ui/facts.js";
import { Alert } from "../../ui/focus.js";
import type { Failure } from "../failure.js";

export const failureText = ({ problem, isFailedCheck }: Failure): string =>
  describe(en, problem) + (isFailedCheck ? ` ${en["tell-everybody"]}` : "");

export function FailureAlert({ failure }: { failure: Failure | undefined }): JSX.Element | null {
  if (!failure) return null;
  return <Alert occurrence={failure}>{failureText(failure)}</Alert>;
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
