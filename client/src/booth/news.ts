/** Withdrawals and notices must reach a voter who signed in before them, so the booth looks for them before it casts. */
import type { Contest } from "@ostrakon/protocol";
import type { Attempt, Overview } from "./session/api.js";
import { step, type State, type Step } from "./state.js";
import { cast, confirm, fail, newsCountOf } from "./steps.js";

/** A vote is not held up for longer by a box that is slow to answer, since the closing time may be near. */
const NEWS_WAIT_MS = 3000;

export const withdrawnFrom = ({ overview }: State, { id, options }: Contest): Contest["options"] =>
  options.filter((each) =>
    overview?.news.withdrawn.some(({ contest, option }) => contest === id && option === each.id),
  );

/** The voter has pressed Cast on the review, or Confirm below the return codes. */
export function lookForNews(before: State): Step {
  const task = before.task + 1;
  const screen = { ...before.screen, isBusy: true };
  const state = { ...before, screen, task, failure: undefined };
  return step(
    state,
    { do: "fetch-news", task },
    { do: "wait", ms: NEWS_WAIT_MS, event: { type: "news-overdue", task } },
  );
}

/** Only the news is taken from `answer`, whose manifest has not been checked against the link. */
export function goOnUnlessNews(before: State, answer?: Attempt<Overview>): Step | undefined {
  const { screen, knowledge } = before;
  let { overview } = before;
  if (!knowledge || !overview) return undefined;
  if (answer && "news" in answer && newsCountOf(answer) > newsCountOf(overview)) {
    overview = { ...overview, news: answer.news };
  }
  const state = { ...before, overview, newsShown: newsCountOf(overview), task: before.task + 1 };
  if (state.newsShown > before.newsShown) return step(fail(state, { problem: "news" }));
  return screen.name === "review" && screen.sealed ? cast(state, knowledge, screen.sealed) : confirm(state, knowledge);
}
