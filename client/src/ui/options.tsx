import type { JSX } from "preact";
import type { Contest, Manifest } from "@ostrakon/protocol";
import { Translated } from "./translated.js";

export type Option = Contest["options"][number];

/** An option's name with its party, since two candidates may share a name. */
export const OptionName = ({ manifest, option }: { manifest: Manifest; option: Option }): JSX.Element => (
  <>
    <Translated manifest={manifest} text={option.name} />
    {option.party && (
      <span class="soft">
        {" "}
        (<Translated manifest={manifest} text={option.party} />)
      </span>
    )}
  </>
);

interface ChosenProps {
  readonly manifest: Manifest;
  readonly options: readonly Option[];
  /** Shown if nothing is chosen. */
  readonly blank: string;
  /** Further items of the list. */
  readonly more?: readonly JSX.Element[];
}

/** What is chosen in one contest, alike on the review and on the device that checks it. */
export function Chosen({ manifest, options, blank, more = [] }: ChosenProps): JSX.Element {
  if (options.length + more.length === 0) return <p class="soft">{blank}</p>;
  return (
    <ul>
      {options.map((option) => (
        <li key={option.id}>
          <OptionName manifest={manifest} option={option} />
        </li>
      ))}
      {more}
    </ul>
  );
}
