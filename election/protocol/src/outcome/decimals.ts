/** The votes in a count's rounds, which are decimals in text. */

const PLACES = 9;
const ONE = 10n ** BigInt(PLACES);

/** In billionths, so that differences are exact. */
export function unitsOf(decimal: string): bigint {
  const [whole, fraction = ""] = decimal.split(".");
  return BigInt(whole + fraction.padEnd(PLACES, "0"));
}

/** Cuts to two decimals, for sentences and charts. An amount that this would turn into 0 keeps all of its own. */
export function formatVotes(units: bigint): string {
  const digits = String(units % ONE).padStart(PLACES, "0");
  const fraction = units < ONE / 100n ? digits.replace(/0+$/, "") : digits.slice(0, 2).replace("00", "");
  return `${(units / ONE).toLocaleString("en-GB")}${fraction && `.${fraction}`}`;
}
