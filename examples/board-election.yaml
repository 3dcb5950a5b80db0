title: Board election 2027
timezone: Europe/Zurich
opens: 2027-03-01 09:00
closes: 2027-03-08 17:00
guardians: { count: 3, quorum: 2 }
contact: secretary@example.org
contests:
  - id: statutes
    title: Do you accept the new statutes?
    options: [Yes, No]
  - id: board
    title: Who should sit on the board?
    seats: 2
    choose: { min: 0, max: 2 }
    options:
      - { id: ada, name: Ada Example }
      - { id: bo, name: Bo Example }
      - { id: cy, name: Cy Example }
