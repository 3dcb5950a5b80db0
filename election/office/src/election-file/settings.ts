/** From an election file's settings, in which every value is still text, to a draft that is yet to be validated. */
import { SCHEME_TRAITS, type Contest } from "@ostrakon/protocol";
import type { AuthorityReader } from "../certificates/authority-files.js";
import { readCredentials } from "../certificates/settings.js";
import { problem } from "../file-problem.js";
import { readContest, readShare } from "./contest-settings.js";
import { readTies } from "./contest-types.js";
import { defaultGroup } from "./default-group.js";
import { asServerAddress } from "./server-address.js";
import { asKeyword, asLanguageTag, asList, asNumber, asText, deriveId, isSettings, mapList } from "./setting-values.js";
import { pickKnown, report, within } from "./setting-values.js";
import type { Place, Settings } from "./setting-values.js";
import { parseTurnout } from "./shares.js";
import { readVotingPeriod } from "./voting-period.js";

const DEFAULT_GUARDIANS = 3;
const DEFAULT_MINIMUM_BALLOTS = 3;

/** `{ count: 3, quorum: 2 }`, `2 of 3`, or only the count. The default quorum is the smallest that is allowed. */
function readGuardians(value: unknown, place: Place): Settings {
  const short =
    typeof value === "string" ? /^(?<quorum>\d+)[ -](?:out )?of[ -](?<count>\d+)$/i.exec(value)?.groups : undefined;
  const given = isSettings(value) ? pickKnown(value, "guardians", place) : (short ?? { count: value });
  const count = asNumber(given.count ?? DEFAULT_GUARDIANS);
  return { count, quorum: asNumber(given.quorum) ?? (typeof count === "number" ? Math.floor(count / 2) + 1 : 1) };
}

/** Somebody who writes 0, `none` or a share is told what to write, which the manifest's own check cannot do. */
function readMinimumBallots(value: unknown, place: Place): unknown {
  const count = asNumber(value ?? DEFAULT_MINIMUM_BALLOTS);
  if (typeof count !== "number" || count < 1) report(place, problem("bad-minimum-ballots"));
  return count;
}

function readVoterGroups(
  groups: unknown,
  contestIds: readonly string[],
  languages: readonly string[],
  place: Place,
): unknown {
  // No two ids differ only in case, so a group may write a contest's id in any case.
  const spellings = new Map(contestIds.map((id) => [id.toLowerCase(), id]));
  const spelled = (id: unknown): unknown => (typeof id === "string" ? (spellings.get(id.toLowerCase()) ?? id) : id);
  return mapList(groups, (group, i) => {
    if (!isSettings(group)) return group;
    const own = pickKnown(group, "voterGroup", within(place, i));
    const name = asText(languages, own.name);
    return { id: own.id ?? deriveId(languages, name), name, contests: mapList(asList(own.contests), spelled) };
  });
}

export const namesGroup = (raw: Settings): boolean =>
  pickKnown(raw, "election", { path: [], problems: [], warnings: [] }).group !== undefined;

export function buildDraft(raw: Settings, readAuthority: AuthorityReader, now: Date, place: Place): Settings {
  const settings = pickKnown(raw, "election", place);
  const { title } = settings;
  const scheme = asKeyword(settings.scheme ?? "homomorphic");
  const isShuffled = Object.entries(SCHEME_TRAITS).some(([name, { tally }]) => name === scheme && tally === "shuffled");
  const tags = mapList(asList(settings.languages ?? (isSettings(title) ? Object.keys(title) : "en")), asLanguageTag);
  const usable = [tags].flat().filter((tag) => typeof tag === "string");
  const languages = usable.length > 0 ? usable : ["en"];
  const turnout = readShare(settings.turnout, parseTurnout, within(place, "turnout"));
  const ties = readTies(settings.ties, within(place, "ties"));
  const contests = mapList(settings.contests, (contest, i) =>
    isSettings(contest) ? readContest(contest, { languages, turnout, ties }, within(place, "contests", i)) : contest,
  );
  const everyContest = [contests]
    .flat()
    .map((contest) => (isSettings(contest) && typeof contest.id === "string" ? contest.id : ""));
  const expServers = mapList(asList(settings["exp-servers"]), asServerAddress) ?? [];
  const listed = [contests].flat().filter((each) => isSettings(each) && Array.isArray(each.options)) as Contest[];
  return {
    languages: tags,
    title: asText(languages, title),
    description: asText(languages, settings.description),
    contact: settings.contact,
    ...readVotingPeriod(settings, now, place),
    scheme,
    group: asKeyword(settings.group) ?? defaultGroup(isShuffled, [expServers].flat().length > 0, listed),
    exponents: asKeyword(settings.exponents) ?? (isShuffled ? "short" : undefined),
    guardians: readGuardians(settings.guardians, within(place, "guardians")),
    expServers,
    credentials: readCredentials(settings.certificates, readAuthority, within(place, "certificates")),
    maxWeight: asNumber(settings["max-weight"] ?? "1"),
    minimumBallots: readMinimumBallots(settings["minimum-ballots"], within(place, "minimum-ballots")),
    weightedTotals: asKeyword(settings["weighted-totals"] ?? "covered"),
    voterGroups: readVoterGroups(settings["voter-groups"], everyContest, languages, within(place, "voter-groups")) ?? [
      { id: "all", contests: everyContest },
    ],
    contests,
  };
}
