# The charts and tables of ranked and score contests, on pages and in the minutes.
exactFigures: Exact figures
rounds:
  step: Round {round} of {rounds}
  previous: Previous round
  next: Next round
  choose: Round shown in the chart
  won: Wins in round {round}
  excluded: Out in round {round}
  firstChoices: First choices
  short: R{round}
  gained: Gained (R2 is round 2)
  quota: Quota
  majority: Majority
  kept: An option that has won or is out is shown with the votes that it had then.
  title: Round by round
  key: The votes in each round. The chart and the sentences cut them to two decimals.
  wholeKey: The votes in each round.
pairs:
  key: Each figure counts the votes that prefer the option in its row to the option in its column. A win is marked.
  win: (a win)
  strengths: Strongest chains of wins
  strengthsKey: >-
    A chain of wins is as strong as the votes for its weakest win. Each figure is that of the strongest chain from the
    option in its row to the option in its column. The stronger of two is marked, and puts its option ahead.
grades:
  middle: Half of the ballots
  key: The votes that give each grade. The majority grade is marked.
  isMajority: (the majority grade)
