"yes": "Sí"
"no": "No"
blank: Voto en blanco
reopen: Reabrir las candidaturas
none-of-the-above: Ninguna de las anteriores
grade-0: Inaceptable
grade-1: Insuficiente
grade-2: Aceptable
grade-3: Bien
grade-4: Muy bien
grade-5: Excelente
