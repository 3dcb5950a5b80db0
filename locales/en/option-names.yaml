# The default names of options and of grades, which go from the worst to the best. They become part of an election's manifest.
"yes": "Yes"
"no": "No"
blank: Blank vote
reopen: Re-open nominations
none-of-the-above: None of the above
grade-0: Reject
grade-1: Poor
grade-2: Acceptable
grade-3: Good
grade-4: Very good
grade-5: Excellent
