import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { ranksIn, type Contest } from "@ostrakon/protocol";
import type { Option } from "../../ui/options.js";
import type { Booth } from "../booth.js";
import { ContestForm } from "../screens/contest-form.js";
import { OptionList } from "../screens/option-list.js";
import type { ContestProps } from "../screens/props.js";
import { answerIn } from "../state.js";
import { fullNameOf } from "./option-text.js";
import { OrderList } from "./order-list.js";
import { answerOf, moveTo, rankOf, without, type Ranks } from "./ranking.js";
import { words } from "./words.js";

function ruleOf({ choose: { min, max }, options, blank }: Contest): string {
  const orBlank = blank && min > 0 ? words.orBlank : "";
  if (min === max) return `${words.rankExactly({ count: max })} ${orBlank}`;
  if (min === 0 || (min === 1 && blank)) return max === options.length ? words.rankAny : words.rankUpTo({ max });
  return `${max === options.length ? words.rankAtLeast({ min }) : words.rankBetween({ min, max })} ${orBlank}`;
}

function methodOf({ method }: Contest): string {
  if (method === "schulze") return words.schulze;
  return method === "irv" ? words.runOff : words.transferable;
}

/** The number in an option's box. */
function RankNote({ booth, contest, option }: { booth: Booth; contest: Contest; option: Option }): JSX.Element {
  const rank = 1 + rankOf(ranksIn(answerIn(booth.state, contest)), option.id);
  return (
    <>
      {rank > 0 && (
        <>
          <span class="rank" aria-hidden="true">
            {rank}
          </span>
          <span class="unseen"> {words.rank({ rank })}</span>
        </>
      )}
      {option.reopen && <small> {words.reopen}</small>}
    </>
  );
}

/** Asks for an order. The options keep their places and the order grows below them, so no row moves under a finger. */
export function RankingScreen(props: ContestProps): JSX.Element {
  const { booth, manifest, contests, at } = props;
  const contest = contests[at];
  const { min, max } = contest.choose;
  const currentRanks = (): Ranks => ranksIn(answerIn(booth.state, contest));
  const announcement = useSignal("");

  function describe(ranks: Ranks, id: string): string {
    const rank = rankOf(ranks, id);
    const [option] = contest.options.filter((each) => each.id === id).map((each) => fullNameOf(manifest, each));
    if (rank < 0) return words.removed({ option });
    return (ranks[rank].length > 1 ? words.shares : words.placed)({ option, rank: rank + 1, ranks: ranks.length });
  }

  function change(ranks: Ranks, id?: string): void {
    booth.dispatch({ type: "choose", contest: contest.id, answer: answerOf(ranks) });
    announcement.value = id === undefined ? (ranks.length > 0 ? words.restored : words.cleared) : describe(ranks, id);
  }

  function toggle(id: string, wanted: boolean): boolean {
    const others = max === 1 ? [] : without(currentRanks(), id);
    if (wanted && others.flat().length >= max) return false;
    change(wanted ? moveTo(others, id, others.length) : others, id);
    return true;
  }

  return (
    <ContestForm
      {...props}
      rule={`${words.rankHint} ${ruleOf(contest)}`}
      count={words.ranked({ count: currentRanks().flat().length, max })}
      tooFew={`${words.tooFew({ min })} ${contest.blank ? words.orBlank : ""}`}
    >
      <p class="soft small">{methodOf(contest)}</p>
      <div class="ranking">
        <OptionList
          {...props}
          contest={contest}
          toggle={toggle}
          tooMany={words.tooMany({ max })}
          noteOn={(option) => <RankNote booth={booth} contest={contest} option={option} />}
        />
      </div>
      <OrderList {...props} contest={contest} ranks={currentRanks()} change={change} />
      {booth.state.shuffled?.includes(contest.id) && <p class="soft small">{words.rankingsPublished}</p>}
      <p id="announcement" class="unseen" role="status">
        {announcement}
      </p>
    </ContestForm>
  );
}
