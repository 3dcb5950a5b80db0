title: Students' union election 2027
contact: returning-officer@example.org
timezone: Europe/London
opens: 2027-03-01 09:00
closes: 2027-03-05 17:00
guardians: { count: 3, quorum: 2 }

# A tie that a method's own rules do not settle goes to a lot, which anybody can repeat.
ties: lot

contests:
  # One seat, so it is counted by instant run-off.
  - id: president
    type: ranked
    title: President
    reopen: true
    options: [Ada Example, Bo Example, Cy Example]

  - id: council
    type: ranked
    method: stv
    title: Student council
    seats: 3
    ranks: at least 2
    blank: true
    reopen: true
    options: [Di Example, Ed Example, Flo Example, Gus Example, Hal Example]

  # Voters may give several options the same rank.
  - id: campaign
    type: ranked
    method: schulze
    title: Which campaign should come first next year?
    options: [Rents, Night buses, Library hours]

  - id: charity
    type: score
    method: majority-judgment
    title: How do you rate these as our charity of the year?
    options: [Food bank, River clean-up, Night shelter]

  - id: ball
    type: score
    title: Score each place for the summer ball
    grades: 0 to 3
    options: [Boathouse, Great hall]

  - id: welfare
    title: Welfare officer
    write-ins: true
    options: [Ida Example]
