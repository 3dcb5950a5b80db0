import type { JSX } from "preact";
import type { Manifest } from "@ostrakon/protocol";
import type { Option } from "../../ui/options.js";
import { Translated } from "../../ui/translated.js";
import { Withdrawn } from "../screens/option-list.js";
import { isolated } from "./words.js";

/** For what is only spoken. It has the party, since two candidates may share a name. */
export const fullNameOf = (manifest: Manifest, { name, party }: Option): string =>
  isolated(manifest, name) + (party ? ` (${isolated(manifest, party)})` : "");

interface OptionTextProps {
  readonly manifest: Manifest;
  readonly option: Option;
  readonly isWithdrawn: boolean;
}

export const OptionText = ({ manifest, option: { name, party }, isWithdrawn }: OptionTextProps): JSX.Element => (
  <span class="option-text">
    <Translated manifest={manifest} text={name} />
    {party && (
      <small>
        {" "}
        <Translated manifest={manifest} text={party} />
      </small>
    )}
    {isWithdrawn && <Withdrawn />}
  </span>
);
