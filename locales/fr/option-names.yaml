"yes": "Oui"
"no": "Non"
blank: Vote blanc
reopen: Rouvrir les candidatures
none-of-the-above: Aucune de ces options
grade-0: À rejeter
grade-1: Insuffisant
grade-2: Passable
grade-3: Bien
grade-4: Très bien
grade-5: Excellent
