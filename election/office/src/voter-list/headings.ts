/** What columns are called in English, German, French and Spanish. Patterns match a heading after `fold`. */
import type { ColumnRole } from "./list.js";
import { fold } from "./fold.js";

/** The last two are settled by the column's values: an address may be postal, and a member a number or a name. */
export type Meaning = ColumnRole | "address" | "person";

const PERSON =
  "(?:member(?:ship)?s?|voters?|electors?|users?|students?|employees?|staff|person|shareholder|mitglied(?:er|s)?|" +
  "wa(?:e)?hler|benutzer|personal|matrikel|membre|adherente?|electeur|votante?|utilisateur|socio|soci[ao]s|miembro|" +
  "afiliado|usuario)";
const OF = "(?:de|du|del|d|dela|des|of)?";
const NUMBER = "(?:id|no|nr|n|num|number|nummer|numero|ref|identifier|identifiant|code|codigo)";
const MAIL = "(?:e?mail|courriel|mel|correo(?:electronico|e)?|(?:adresse|courrier|direccion)electroni(?:que|ca))";
const ADDRESS = "(?:address(?:es)?|addr|adress?e?n?|direccion)";
const QUALIFIER =
  "(?:primary|main|home|work|private?|personal|business|contact|preferred|kontakt|gescha(?:e)?ftlich|principale?|" +
  "personnel(?:le)?|professionnel(?:le)?|your|value|\\d)";

const about = (thing: string): string => `(?:${PERSON}s?)?(?:${thing})(?:${OF}${PERSON})?`;

/** Where two columns have one meaning, the one that matches earlier here is used. */
const PATTERNS = (
  [
    ["email", about(`(?:${ADDRESS}${OF})?${MAIL}s?(?:${ADDRESS}|id)?`)],
    ["email", about(`${QUALIFIER}?(?:${ADDRESS}${OF})?${MAIL}(?:${ADDRESS})?${QUALIFIER}{0,2}`)],
    ["address", ADDRESS],
    ["id", `${PERSON}${NUMBER}|${NUMBER}${OF}${PERSON}`],
    ["id", about("id|uid|uniqueid|identifier|identifiant|identificador|kennung|matricule|matricula")],
    ["id", about("login|loginname|loginid|username|benutzername|user|usuario|nomdutilisateur|nombredeusuario")],
    ["id", `(?:contact|kontakt)id|id${OF}contacto?`],
    ["id", "no|nr|num|number|nummer|numero"],
    ["first-name", about("firstnames?|first|fname|givennames?|forenames?|vornamen?|prenoms?|nombredepila|nombres")],
    ["last-name", about("lastname|last|lname|surname|familyname|nachname|familienname|zuname|nomdefamille|apellidos?")],
    ["name", about("fullname|displayname|vollsta(?:e)?ndigername|nomcomplet|nombrecompleto|nombreyapellidos?")],
    [
      "name",
      "vorundnachname|namevorname|vornamename|vornamenachname|nom(?:et)?prenom|prenom(?:et)?nom|apellidosynombre",
    ],
    ["name", about("names?|nom|nombre")],
    ["person", PERSON],
    [
      "weight",
      about("(?:default)?(?:votes?|voting)?weight(?:s|ing)?|vot(?:e|ing)power|(?:stimm(?:en)?)?gewicht(?:ung)?"),
    ],
    ["weight", "(?:poids|ponderation|peso|ponderacion)(?:(?:de|du|del)(?:vote|voto))?"],
    ["weight", "(?:numberof|noof|anzahl|nombrede|nbde|numerode)?(?:votes|stimmen|voix|votos)|stimmen(?:an)?zahl"],
    ["weight", "(?:numberof|noof|voting)?shares(?:held)?|anteile|tantiemes"],
    ["group", about("(?:voting)?(?:group|gruppe|groupe|grupo)(?:id|name)?|groupedelecteurs|grupodevotantes")],
    ["group", "constituency|electorate|wahlkreis|wahlgruppe|collegeelectoral|circonscription|circunscripcion"],
    [
      "language",
      about("(?:preferred)?(?:language|lang)(?:code)?|locale|(?:korrespondenz)?sprache|langue|idioma|lengua"),
    ],
  ] satisfies [Meaning, string][]
).map(([meaning, pattern]) => ({ meaning, pattern: new RegExp(`^(?:${pattern})$`) }));

const MAX_HEADING_LENGTH = 100;

/** A lower rank is a surer match. */
export function meaningOf(heading: string): { meaning: Meaning; rank: number } | undefined {
  if (heading.length > MAX_HEADING_LENGTH || heading.includes("@")) return undefined;
  const spelled = heading.replace("#", "no");
  // A remark in brackets, as in "Email (required)", is no part of the name.
  for (const words of [spelled, spelled.replace(/[([].*/, "")].map(fold)) {
    const rank = PATTERNS.findIndex(({ pattern }) => pattern.test(words));
    if (rank >= 0) return { meaning: PATTERNS[rank].meaning, rank };
  }
  return undefined;
}
