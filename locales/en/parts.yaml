# The booth's screens for ranked contests, scores and write-ins. Only a ballot that has one of them loads this.

# Ranking
rankHint: Pick options in order, starting with your first choice.
rankAny: Rank as many as you like.
rankUpTo: Rank up to {max, number}.
rankAtLeast: Rank at least {min, number}.
rankBetween: Rank between {min, number} and {max, number}.
rankExactly: Rank {count, number}.
orBlank: You can also rank none, to leave this blank.
runOff: If your first choice drops out, your vote passes to your next, but never to an option that you leave unranked.
transferable: If your first choice drops out or has more votes than it needs, your vote or a share of it passes to your next, but never to an option that you leave unranked.
schulze: The options are compared in pairs, and your vote counts for the one that you rank higher, with all unranked options equal and last.
reopen: Any seat that this option wins stays empty.
rankingsPublished: After the close, rankings are shuffled and published without their voters' names. Somebody who knows your exact order could recognise it.
ranked: "{count, number} of {max, number} ranked"
rank: Rank {rank, number}
tooMany: You can rank at most {max, number}. Remove one to rank another.
tooFew: Rank at least {min, number} to continue.
order: Your order
noneRanked: Nothing is ranked yet.
orderHint: To move an option, use its arrows or its number, or drag it by the dots.
equalHint: “=” gives it the same rank as the one above.
startAgain: Start again
undo: Bring my order back
rankOf: Rank of {option}
up: Move {option} up
down: Move {option} down
equal: Rank {option} the same as the one above
remove: Remove {option}

# Spoken after a change of the ranking
placed: "{option} is now rank {rank, number} of {ranks, number}."
shares: "{option} now shares rank {rank, number} of {ranks, number}."
removed: "{option} is no longer ranked."
cleared: Your order has been cleared.
restored: Your order is back.

# Scores
gradeHint: Give each option a grade, from “{lowest}” (lowest) to “{highest}” (highest).
ungraded: An option without a grade counts as “{lowest}”.
total: Each option's grades are added up, and the highest total comes first.
majorityJudgment: The option whose middle (median) grade is best comes first. If you grade nothing at all, your answer is blank.
graded: "{count, number} of {max, number} graded"
clearGrade: Clear grade

# Write-ins
writeIn: "{count, plural, one {Write in another name} other {Write in other names}}"
nameIsTheChoice: A name that you write replaces any other choice.
nameIsAChoice: Each name that you write is one of your choices.
nameLength: A name can have {count, number} letters, or fewer with accents or in other scripts.
namesPublished: Names that are written in may be published as typed.
stayAnonymous: Add nothing that identifies you.
onlyName: Name
nthName: Name {nth, number}
noChoiceLeft: You have no choice left. Take one back to write here.
tooManyWithNames: You can choose at most {max, number}, including the names that you write. Take one back to choose another.
tooLong: "This name is too long. Shorten it by {count, plural, one {# character} other {# characters}}."
repeated: You have written this name already. Remove it, or add a detail if you mean somebody else.
listed: “{option}” is on the list. Choose it there, or add a detail if you mean somebody else.
tickInstead: Choose “{option}”
namesCleared: What you wrote in has been cleared.

# The review
withdrawn: "{option} has been withdrawn and cannot win. The rest of your answer still counts."
answer:
  equal: shared rank
  restUnranked: The other options are not ranked.
  noGrade: No grade (counts as the lowest)
  writtenIn: written in
