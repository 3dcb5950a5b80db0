import { useSignal, type Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { blankOf, candidatesOf, type Contest, type Manifest } from "@ostrakon/protocol";
import { Alert } from "../../ui/focus.js";
import type { Option } from "../../ui/options.js";
import { translate, Translated } from "../../ui/translated.js";
import { words } from "../words.js";
import { searchFor } from "./search.js";

interface OptionListProps {
  readonly manifest: Manifest;
  readonly contest: Contest;
  readonly chosen: readonly string[];
  /** These can still be chosen, or a voter might be unable to choose as many as the contest demands. */
  readonly withdrawn: readonly Option[];
  /** The option that would have been one too many. */
  readonly refused: Signal<{ readonly option: string } | undefined>;
  /** Returns whether the change was allowed. Rows are cached, so a row keeps the function that it was drawn with. */
  readonly toggle: (option: string, wanted: boolean) => boolean;
}

const OPTIONS_FOR_SEARCH = 20;
/** Drawing hundreds of rows at once would freeze a phone, so they arrive frame by frame. */
const ROWS_PER_FRAME = 16;

/** Parties in the order in which the officer first names them, each with its candidates in the officer's order. */
function byParty({ languages }: Manifest, options: readonly Option[]): Option[][] {
  const parties = new Map<string | undefined, Option[]>();
  for (const option of options) {
    const party = option.party?.[languages[0]];
    const members = parties.get(party);
    if (members) members.push(option);
    else parties.set(party, [option]);
  }
  return [...parties.values()];
}

/** A short list is not reordered. If its parties are mixed, each row names its own instead of standing under it. */
function arrange(manifest: Manifest, contest: Contest): { candidates: readonly Option[]; isGrouped: boolean } {
  const listed = candidatesOf(contest);
  const gathered = byParty(manifest, listed).flat();
  const mayGather = listed.length > OPTIONS_FOR_SEARCH || gathered.every((option, i) => option === listed[i]);
  const isGrouped = mayGather && listed.some(({ party }) => party);
  return { candidates: isGrouped ? gathered : listed, isGrouped };
}

/** A component of its own, so that a cached row follows a change of language. */
const Withdrawn = (): JSX.Element => <small class="withdrawn"> {words.withdrawn}</small>;

export function OptionList({ manifest, contest, chosen, withdrawn, refused, toggle }: OptionListProps): JSX.Element {
  const { candidates, isGrouped } = useMemo(() => arrange(manifest, contest), [manifest, contest]);
  const { max } = contest.choose;
  const blank = blankOf(contest);
  const isLong = candidates.length > OPTIONS_FOR_SEARCH;
  const query = useSignal("");
  /** The choices when the voter asked to see only those. A row that is then unticked stays, and so keeps the focus. */
  const only = useSignal<readonly string[] | undefined>(undefined);
  const matches = searchFor(query.value);
  const textOf = ({ name, party }: Option): string =>
    `${translate(manifest, name)} ${party ? translate(manifest, party) : ""}`;
  const found = candidates.filter((option) => only.value?.includes(option.id) ?? matches?.(textOf(option)) ?? true);
  const drawn = useSignal(ROWS_PER_FRAME);
  const shown = found.slice(0, drawn.value);
  useEffect(() => {
    if (drawn.value < found.length) drawn.value += ROWS_PER_FRAME;
  });

  const chosenButton = useRef<HTMLButtonElement>(null);
  function narrow(text: string, ids?: readonly string[]): void {
    // Drawn again in the new list, the refusal would take the focus from the search.
    refused.value = undefined;
    query.value = text;
    only.value = ids;
  }

  function draw({ id, name, description, party, blank: isBlank }: Option, isWithdrawn: boolean): JSX.Element {
    const descriptionId = description && `about-${id}`;
    const target = (
      <label class="option" key={id}>
        <input
          type={max === 1 ? "radio" : "checkbox"}
          name="option"
          aria-describedby={[descriptionId, isBlank && max > 1 && "blank-hint"].filter(Boolean).join(" ") || undefined}
          checked={chosen.includes(id)}
          onClick={(event) => {
            if (!toggle(id, event.currentTarget.checked)) event.preventDefault();
          }}
        />
        <span>
          <Translated manifest={manifest} text={name} />
          {!isGrouped && party && (
            <small class="prose">
              <Translated manifest={manifest} text={party} />
            </small>
          )}
          {isWithdrawn && <Withdrawn />}
        </span>
      </label>
    );
    if (!description) return target;
    // Outside the label, so that a reader can touch or select its text without ticking anything.
    return (
      <div class="described" key={id}>
        {target}
        <p id={descriptionId} class="prose">
          <Translated manifest={manifest} text={description} />
        </p>
      </div>
    );
  }

  // Right under its row, so that taking the focus does not lose the voter's place in a long list.
  const refusal = (occurrence: object): JSX.Element => (
    <div key="refusal of a choice" class="refusal">
      <Alert occurrence={occurrence}>{words.tooMany({ max })}</Alert>
      {isLong && !only.value && (
        <button
          type="button"
          class="plain"
          onClick={() => {
            narrow("", chosen);
            chosenButton.current?.focus();
          }}
        >
          {words.showChosen}
        </button>
      )}
    </div>
  );

  // Preact skips a row that it is given again unchanged, so a click redraws one row and not hundreds.
  const rows = useRef(new Map<Option, { checked: boolean; isWithdrawn: boolean; element: JSX.Element }>()).current;
  function row(option: Option): JSX.Element[] {
    const [checked, isWithdrawn] = [chosen.includes(option.id), withdrawn.includes(option)];
    const known = rows.get(option);
    const element =
      known?.checked === checked && known.isWithdrawn === isWithdrawn ? known.element : draw(option, isWithdrawn);
    rows.set(option, { checked, isWithdrawn, element });
    return refused.value?.option === option.id ? [element, refusal(refused.value)] : [element];
  }

  function group(members: Option[]): JSX.Element {
    const [{ party }] = members;
    return (
      <fieldset key={party?.[manifest.languages[0]] ?? ""} class="party">
        <legend>
          <h2>{party ? <Translated manifest={manifest} text={party} /> : words.noParty}</h2>
        </legend>
        {members.flatMap(row)}
      </fieldset>
    );
  }

  return (
    <>
      {isLong && (
        <div class="field search">
          <label for="search">{words.search}</label>
          <input
            id="search"
            type="search"
            autocomplete="off"
            // A spelling service would learn whom the voter looks for.
            spellcheck={false}
            value={query.value}
            onInput={({ currentTarget }) => {
              narrow(currentTarget.value);
            }}
            onKeyDown={(event) => {
              // It would submit the form, and leave the contest.
              if (event.key === "Enter") event.preventDefault();
            }}
          />
          <div class="extent">
            <span class="soft" role="status">
              {(matches ? words.matches : words.listed)({ count: found.length })}
            </span>
            {(only.value !== undefined || candidates.some(({ id }) => chosen.includes(id))) && (
              <button
                type="button"
                class="plain"
                ref={chosenButton}
                onClick={() => {
                  narrow("", only.value ? undefined : chosen);
                }}
              >
                {only.value ? words.showAll : words.showChosen}
              </button>
            )}
          </div>
        </div>
      )}
      {isGrouped ? byParty(manifest, shown).map(group) : shown.flatMap(row)}
      {blank && (
        <div class="blank-option">
          {max > 1 && (
            <p id="blank-hint" class="soft">
              {words.orBlank}
            </p>
          )}
          {row(blank)}
        </div>
      )}
    </>
  );
}
