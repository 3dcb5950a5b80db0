rankHint: Elija las opciones por orden, empezando por su preferida.
rankAny: Ordene tantas como quiera.
rankUpTo: Ordene hasta {max, number}.
rankAtLeast: Ordene al menos {min, plural, one {una} other {#}}.
rankBetween: Ordene entre {min, number} y {max, number}.
rankExactly: Ordene {count, plural, one {una} other {#}}.
orBlank: También puede no ordenar ninguna y dejarlo en blanco.
runOff: Si su primera opción queda eliminada, su voto pasa a la siguiente, pero nunca a una que deje sin ordenar.
transferable: Si su primera opción queda eliminada o tiene más votos de los que necesita, su voto o una parte de él pasa a la siguiente, pero nunca a una que deje sin ordenar.
schulze: Las opciones se comparan por parejas, y su voto cuenta para la que ponga más arriba, con todas las no ordenadas empatadas al final.
reopen: Todo cargo que gane esta opción queda vacante.
rankingsPublished: Tras el cierre, los órdenes de preferencia se mezclan y se publican sin el nombre de los votantes. Quien conozca su orden exacto podría reconocerlo.
ranked: "{count, plural, one {# ordenada} other {# ordenadas}} de {max, number}"
rank: Puesto {rank, number}
tooMany: Puede ordenar como máximo {max, number} opciones. Quite una para añadir otra.
tooFew: Ordene al menos {min, plural, one {una opción} other {# opciones}} para continuar.
order: Su orden
noneRanked: Aún no ha ordenado nada.
orderHint: Para mover una opción, use sus flechas o su número, o arrástrela por los puntos.
equalHint: «=» le da el mismo puesto que a la de arriba.
startAgain: Empezar de nuevo
undo: Recuperar mi orden
rankOf: Puesto de {option}
up: Subir {option}
down: Bajar {option}
equal: Empatar {option} con la opción de arriba
remove: Quitar {option}

placed: "{option} ocupa ahora el puesto {rank, number} de {ranks, number}."
shares: "{option} comparte ahora el puesto {rank, number} de {ranks, number}."
removed: "{option} ya no está en su orden."
cleared: Se ha borrado su orden.
restored: Se ha recuperado su orden.

gradeHint: Califique cada opción, de «{lowest}» (la nota más baja) a «{highest}» (la más alta).
ungraded: Una opción sin nota cuenta como «{lowest}».
total: Se suman las notas de cada opción, y el total más alto queda primero.
majorityJudgment: Queda primera la opción con la mejor nota central (mediana) de todos los votantes. Si no da ninguna nota, lo deja en blanco.
graded: "{count, number} de {max, number} con nota"
clearGrade: Borrar la nota

writeIn: "{count, plural, one {Escribir otro nombre} other {Escribir otros nombres}}"
nameIsTheChoice: El nombre que escriba sustituye a cualquier otra opción.
nameIsAChoice: Cada nombre que escriba cuenta como una de sus opciones.
nameLength: Un nombre puede tener {count, number} letras, o menos con tildes o en otros alfabetos.
namesPublished: Los nombres escritos pueden publicarse tal cual.
stayAnonymous: No añada nada que le identifique.
onlyName: Nombre
nthName: Nombre {nth, number}
noChoiceLeft: Ya ha elegido el máximo. Quite una opción para escribir aquí.
tooManyWithNames: Puede elegir como máximo {max, number} opciones, contando los nombres que escriba. Quite una para elegir otra.
tooLong: "Este nombre es demasiado largo. Quite {count, plural, one {# carácter} other {# caracteres}}."
repeated: Ya ha escrito este nombre. Bórrelo, o añada un detalle si se refiere a otra persona.
listed: «{option}» está en la lista. Elija allí esa opción, o añada un detalle si se refiere a otra persona.
tickInstead: Elegir «{option}»
namesCleared: Se ha borrado lo que había escrito.

withdrawn: "La opción {option} se ha retirado y no puede ganar. El resto de su respuesta sigue contando."
answer:
  equal: puesto compartido
  restUnranked: Las demás opciones quedan sin ordenar.
  noGrade: Sin nota (cuenta como la más baja)
  writtenIn: nombre escrito
