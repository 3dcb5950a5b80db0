title: { en: General meeting 2027, de: Generalversammlung 2027 }
languages: [en, de]
timezone: Europe/Zurich
opens: 2027-03-01 09:00
closes: 2027-03-08 17:00
turnout: 25%
max-weight: 20
# The totals are published even where the weights show how somebody voted, and the booth says so. Without this line,
# the election opens only if the weights are equal, or very many voters share each.
weighted-totals: always
voter-groups:
  - { id: members, contests: [statutes, board, venue] }
  - { id: guests, name: { en: Guests, de: Gäste }, contests: [venue] }
contests:
  - id: statutes
    type: yes-no
    title: { en: Do you accept the new statutes?, de: Nehmen Sie die neuen Statuten an? }
    majority: 2/3
    turnout: more than 1/2
    blank: true
  - id: board
    title: { en: Who should sit on the board?, de: Wer soll in den Vorstand? }
    seats: 2
    choose: { min: 2, max: 2 }
    majority: absolute
    blank: { en: Abstain, de: Enthaltung }
    options: [Ada Example, Bo Example, Cy Example]
  - id: venue
    type: approval
    title: { en: Which places suit you?, de: Welche Orte passen Ihnen? }
    options:
      - name: { en: Boathouse, de: Bootshaus }
      - name: { en: Town hall, de: Rathaus }
      - name: { en: Online, de: Online }
