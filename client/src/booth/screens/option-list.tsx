import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Contest, Manifest } from "@ostrakon/protocol";
import { Alert } from "../../ui/focus.js";
import type { Option } from "../../ui/options.js";
import { translate, Translated } from "../../ui/translated.js";
import { withdrawnFrom } from "../news.js";
import { answerIn, chosenIn } from "../state.js";
import { words } from "../words.js";
import type { ScreenProps } from "./props.js";
import { searchFor } from "./search.js";

interface OptionListProps extends ScreenProps {
  readonly contest: Contest;
  /** Returns whether the change was allowed. Rows are cached, so a row keeps the function that it was drawn with. */
  readonly toggle: (option: string, wanted: boolean) => boolean;
  /** Says why a change was not allowed. */
  readonly tooMany: string;
  /** Adds to an option's label. Rows are cached, so what changes must be in a component of its own. */
  readonly noteOn?: (option: Option) => JSX.Element;
  /** Stands after the candidates, and before the blank. */
  readonly children?: ComponentChildren;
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

/** A last option that is no candidate stands apart, and under no party. */
const apartIn = ({ options }: Contest): Option | undefined =>
  options.slice(-1).find(({ blank, reopen }) => blank ?? reopen);

/** A short list is not reordered. If its parties are mixed, each row names its own instead of standing under it. */
function arrange(manifest: Manifest, contest: Contest): { candidates: readonly Option[]; isGrouped: boolean } {
  const listed = contest.options.filter((option) => option !== apartIn(contest));
  const gathered = byParty(manifest, listed).flat();
  const mayGather = listed.length > OPTIONS_FOR_SEARCH || gathered.every((option, i) => option === listed[i]);
  const isGrouped = mayGather && listed.some(({ party }) => party);
  return { candidates: isGrouped ? gathered : listed, isGrouped };
}

/** A component of its own, so that a cached row follows a change of language. */
export const Withdrawn = (): JSX.Element => <small class="withdrawn"> {words.withdrawn}</small>;

export function OptionList(props: OptionListProps): JSX.Element {
  const { booth, manifest, contest, toggle, tooMany, noteOn, children } = props;
  const chosen = chosenIn(booth.state, contest);
  /** These can still be chosen, or a voter might be unable to choose as many as the contest demands. */
  const withdrawn = withdrawnFrom(booth.state, contest);
  /** The option that would have been one too many, in a new object each time, so that the alert takes the focus again. */
  const refused = useSignal<{ readonly option: string } | undefined>(undefined);
  const answer = answerIn(booth.state, contest);
  useLayoutEffect(() => {
    refused.value = undefined;
  }, [answer, refused]);
  const { candidates, isGrouped } = useMemo(() => arrange(manifest, contest), [manifest, contest]);
  const { max } = contest.choose;
  const apart = apartIn(contest);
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

  function draw(option: Option, isWithdrawn: boolean): JSX.Element {
    const { id, name, description, party, blank: isBlank } = option;
    const descriptionId = description && `about-${id}`;
    const target = (
      <label class="option" key={id}>
        <input
          type={max === 1 ? "radio" : "checkbox"}
          name="option"
          aria-describedby={[descriptionId, isBlank && max > 1 && "blank-hint"].filter(Boolean).join(" ") || undefined}
          checked={chosen.includes(id)}
          onClick={(event) => {
            if (toggle(id, event.currentTarget.checked)) return;
            event.preventDefault();
            refused.value = { option: id };
          }}
        />
        <span>
          <Translated manifest={manifest} text={name} />
          {!isGrouped && party && (
            <small class="prose">
              <Translated manifest={manifest} text={party} />
            </small>
          )}
          {noteOn?.(option)}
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
      <Alert occurrence={occurrence}>{tooMany}</Alert>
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
      {children}
      {apart && (
        <div class="blank-option">
          {apart.blank && max > 1 && (
            <p id="blank-hint" class="soft">
              {words.orBlank}
            </p>
          )}
          {row(apart)}
        </div>
      )}
    </>
  );
}
