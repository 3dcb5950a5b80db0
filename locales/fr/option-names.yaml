"yes": "Oui"
"no": "Non"
blank: Vote blanc
