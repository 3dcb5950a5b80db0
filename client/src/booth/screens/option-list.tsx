import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Contest, Manifest } from "@ostrakon/protocol";
import { translate, Translated } from "../../look/translated.js";
import { words } from "../words.js";

type Option = Contest["options"][number];

interface OptionListProps {
  readonly manifest: Manifest;
  readonly contest: Contest;
  readonly chosen: readonly string[];
  /** Returns whether the change was allowed. A row keeps the one that it was first drawn with. */
  readonly toggle: (option: string, wanted: boolean) => boolean;
}

const OPTIONS_FOR_SEARCH = 20;
/** Drawing hundreds of rows at once would freeze a phone, so they arrive frame by frame. */
const ROWS_PER_FRAME = 16;

/** Without case and accents, so that "muller" finds "Müller". */
const fold = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Runs of neighbouring options of one party. The officer's order is kept. */
function byParty(options: readonly Option[], partyOf: (option: Option) => string): Option[][] {
  const runs: Option[][] = [];
  options.forEach((option, i) => {
    if (i > 0 && partyOf(options[i - 1]) === partyOf(option)) runs[runs.length - 1].push(option);
    else runs.push([option]);
  });
  return runs;
}

export function OptionList({ manifest, contest, chosen, toggle }: OptionListProps): JSX.Element {
  const query = useSignal("");
  const partyOf = ({ party }: Option): string => (party ? translate(manifest, party) : "");
  const terms = fold(query.value).split(/\s+/).filter(Boolean);
  const matches = (option: Option): boolean =>
    terms.every((term) => fold(`${translate(manifest, option.name)} ${partyOf(option)}`).includes(term));
  const drawn = useSignal(ROWS_PER_FRAME);
  const found = contest.options.filter(matches);
  const runs = byParty(found.slice(0, drawn.value), partyOf);
  useEffect(() => {
    if (drawn.value < found.length) drawn.value += ROWS_PER_FRAME;
  });

  const draw = ({ id, name, description }: Option): JSX.Element => (
    <label class="option" key={id}>
      <input
        type={contest.choose.max === 1 ? "radio" : "checkbox"}
        name="option"
        checked={chosen.includes(id)}
        onClick={(event) => {
          if (!toggle(id, event.currentTarget.checked)) event.preventDefault();
        }}
      />
      <span>
        <Translated manifest={manifest} text={name} />
        {description && (
          <small class="prose">
            <Translated manifest={manifest} text={description} />
          </small>
        )}
      </span>
    </label>
  );

  // Preact skips a row that it is given again unchanged, so a click redraws one row and not hundreds.
  const rows = useRef(new Map<Option, { checked: boolean; element: JSX.Element }>()).current;
  function row(option: Option): JSX.Element {
    const checked = chosen.includes(option.id);
    const known = rows.get(option);
    const element = known?.checked === checked ? known.element : draw(option);
    rows.set(option, { checked, element });
    return element;
  }

  return (
    <>
      {contest.options.length > OPTIONS_FOR_SEARCH && (
        <div class="field">
          <label for="search">{words.search}</label>
          <input
            id="search"
            type="search"
            autocomplete="off"
            value={query.value}
            onInput={({ currentTarget }) => (query.value = currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key === "Enter") event.preventDefault();
            }}
          />
        </div>
      )}
      {runs.length === 0 && <p role="status">{words.noMatch}</p>}
      {runs.map((run) => {
        const [{ id, party }] = run;
        return party ? (
          <fieldset key={id}>
            <legend>
              <h2>
                <Translated manifest={manifest} text={party} />
              </h2>
            </legend>
            {run.map(row)}
          </fieldset>
        ) : (
          run.map(row)
        );
      })}
    </>
  );
}
