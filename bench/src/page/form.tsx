import type { JSX } from "preact";
import { listIn, type Settings } from "../suites/suite.js";
import type { Field } from "./pages.js";

function FieldInput({ field, initial }: { field: Field; initial: string }): JSX.Element {
  const { name, label, hint } = field;
  if (field.kind === "many") {
    return (
      <fieldset class="ticks">
        <legend>{label}</legend>
        {Object.entries(field.options).map(([value, text]) => (
          <label key={value} class="option">
            <input type="checkbox" name={name} value={value} defaultChecked={listIn(initial).includes(value)} />
            {text}
          </label>
        ))}
      </fieldset>
    );
  }
  return (
    <div class={hint ? "field whole-row" : "field"}>
      <label for={name}>{label}</label>
      {hint && <p class="soft">{hint}</p>}
      {field.kind === "text" ? (
        <input id={name} name={name} type="text" autocapitalize="off" spellcheck={false} defaultValue={initial} />
      ) : (
        <select id={name} name={name}>
          {Object.entries(field.options).map(([value, text]) => (
            <option key={value} value={value} selected={value === initial}>
              {text}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

/** The address's query can preset any field, which is how the demo passes its servers on. */
export function Fields({ fields }: { fields: readonly Field[] }): JSX.Element {
  const query = new URLSearchParams(location.search);
  return (
    <div class="fields">
      {fields.map((field) => (
        <FieldInput key={field.name} field={field} initial={query.get(field.name) ?? field.initial} />
      ))}
    </div>
  );
}

export function settingsOf(form: HTMLFormElement, fields: readonly Field[]): Settings {
  const data = new FormData(form);
  return Object.fromEntries(fields.map(({ name }) => [name, (data.getAll(name) as string[]).join()]));
}
