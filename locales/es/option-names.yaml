"yes": "Sí"
"no": "No"
blank: Voto en blanco
