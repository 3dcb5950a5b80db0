title: Town election 2027
timezone: Europe/Zurich
opens: 2027-03-01 09:00
closes: 2027-03-08 17:00
guardians: { count: 3, quorum: 2 }
scheme: return-codes # or mixed, which needs no code sheets
contests:
  - id: party
    title: Which party do you support?
    options: [Amber List, Birch List, Cedar List]
  - id: council
    title: Who should sit on the council?
    seats: 3
    options: [Ada Example, Bo Example, Cy Example, Dee Example, Eli Example, Fay Example]
