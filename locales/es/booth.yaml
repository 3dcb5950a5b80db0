# Model-written. No native speaker has reviewed it.

name: Votación
languageMenu: Idioma
trial: Elección de prueba
loading: Cargando la elección…
notLoaded: No se puede mostrar la elección
tryAgain: Reintentar
questions: "Consultas:"

signIn: Identifíquese para votar
closesAt: La votación se cierra el {time}.
notOpen: La votación aún no se ha abierto
opensByItself: Puede dejar esta página abierta. Continuará sola cuando se abra la votación.
opensAt: La votación empieza el {time}, una vez que la organización la haya abierto.
opensOnCue: La votación empieza cuando la organización la inicie.
closed: La votación se ha cerrado
closedLookUp: Ya no se pueden emitir votos. Si ha votado, puede identificarse para ver si su voto cuenta.
cancelled: La elección se ha cancelado
cancelledDetail: Si se repite la elección, necesitará una nueva invitación.
cancelledReason: "Motivo de la organización:"
news: Avisos de la organización
hasWithdrawn: La opción {option} se ha retirado y no puede ganar.
publicPage: Ver la participación y el resultado en la página pública
codeLabel: Código de voto
codeHint: "Está en su invitación: 25 letras y cifras."
start: Continuar
signingIn: Identificando…

step: Paso {step, number} de {steps, number}
mayReplace: Si emite un nuevo voto, sustituirá al anterior.
chooseOne: Elija una opción.
chooseOneOrNone: Elija una opción o déjelo en blanco.
chooseApproved: Elija todas las opciones que apruebe.
chooseExactly: Elija {count, plural, one {una opción} other {# opciones}}.
chooseUpTo: Elija hasta {max, plural, one {una opción} other {# opciones}}.
chooseBetween: Elija entre {min, number} y {max, plural, one {una opción} other {# opciones}}.
orBlank: O no elija ninguna. Esto borra las demás opciones elegidas.
chosen: "{count, plural, one {# elegida} other {# elegidas}}"
chosenOf: "{count, plural, one {# elegida} other {# elegidas}} de {max, number}"
chosenBlank: En blanco
tooMany: Puede elegir como máximo {max, plural, one {una opción} other {# opciones}}. Desmarque una para elegir otra.
tooFew: Elija al menos {min, plural, one {una opción} other {# opciones}} para continuar.
tooFewOrBlank: Elija al menos {min, plural, one {una opción} other {# opciones}}, o «{blank}», para continuar.
search: Buscar en la lista
listed: "{count, plural, one {# opción} other {# opciones}}"
matches: "{count, plural, =0 {Su búsqueda no tiene resultados.} one {# resultado} other {# resultados}}"
showChosen: Ver mi selección
showAll: Ver toda la lista
noParty: Sin partido
withdrawn: "Opción retirada: no puede ganar"
clear: Borrar mi selección
next: Continuar
back: Atrás

consent: Este dispositivo es lento, así que los servidores auxiliares de la elección pueden hacer parte del trabajo; solo podrían conocer su voto si todos ellos se pusieran de acuerdo.
consentYes: Usar los servidores auxiliares
consentNo: Hacerlo todo en este dispositivo
consentAwaited: Su papeleta espera su respuesta
consentFirst: Elija primero una de estas dos respuestas.

review: Revise su selección
challengeHint: "Opcional: un segundo dispositivo puede comprobar que este cifra lo que usted eligió. Antes, anote o fotografíe el localizador."
challenge: Comprobar en otro dispositivo
castBelow: Para emitirlo, pulse «Emitir mi voto» más abajo.
change: Cambiar
blank: Sin marcar
choseWithdrawn: Ha elegido {option}, pero esa opción se ha retirado y no puede ganar.
weightsMayShow: En esta elección los votos tienen pesos distintos, así que los totales publicados pueden revelar su voto.
preparing: Preparando su papeleta…
ready: Su papeleta está lista para enviarse.
tracker: Localizador de la papeleta
trackerHint: También figurará en su recibo. No revela su voto.
cast: Emitir mi voto
casting: Enviando…

send: Enviar y ver mis códigos de verificación
onlyOnce: Solo puede enviar su papeleta una vez. Después comparará sus códigos con su hoja de códigos y la confirmará.
sameBrowser: Solo este navegador puede mostrar esos códigos.
compare: Compare estos códigos con su hoja de códigos
compareDetail: Su voto solo cuenta cuando lo confirme. Cada código debe figurar en la hoja junto a la opción que eligió.
compareAgain: Ya envió su papeleta, y solo cuenta cuando la confirme. Aquí debe estar el código de cada opción que eligió. Cualquier otro código debe corresponder en la hoja a una opción sin usar.
fetchingCodes: Obteniendo sus códigos de verificación…
ballotSent: Su papeleta se ha enviado
nthCode: Código {nth, number}
nthFiller: Sin usar {nth, number}
ifWrong: Si falta un código o no coincide, no confirme. Avise a la organización.
newSheet: La organización puede darle una nueva hoja de códigos. Vote entonces de nuevo, si puede en otro dispositivo.
confirmationLabel: Código de confirmación
confirmationHint: "Está en el paso 3 de su hoja de códigos: 25 letras y cifras."
confirm: Confirmar y emitir mi voto
confirmed: Ya ha votado
confirmedDetail: Su voto cuenta. Introduzca su código de confirmación para ver su código de finalización.
showFinalisation: Ver mi código de finalización
finalisation: Código de finalización
finalisationDetail: Debe coincidir con el paso 4 de su hoja de códigos. Si no es así, avise a la organización.
finalisationAgain: Para ver su código de finalización, vuelva a identificarse e introduzca su código de confirmación.
finalisationLost: La votación ha terminado y ya no se puede mostrar su código de finalización. En su lugar, busque su papeleta en la página pública desde otro dispositivo. Si allí no cuenta, avise a la organización.

done: Su voto se ha emitido
doneDetail: La urna lo ha guardado y ha firmado un recibo. Puede cerrar esta página.
doneWithCode: "Una última comprobación: compare el código de abajo con su hoja de códigos."
replaced: Sustituye a su voto anterior.
receipt: Su recibo
receiptDetail: El localizador identifica su papeleta en el registro público. No revela su voto.
storedAt: Guardado
entry: Entrada del registro
save: Guardar el recibo
print: Imprimir
findBallot: Buscar su papeleta en la página pública (abre una pestaña nueva)
findBallotAt: "Busque su papeleta en la página pública, en esta dirección:"
signInAgain: Volver a identificarse

statements:
  not-cast: Su voto aún no se ha emitido.
  unconfirmed: Su papeleta se ha enviado, pero solo cuenta cuando la confirme. Identifíquese para hacerlo.
  counts: Ha votado, y su voto cuenta.
  earlier-counts: Ya ha votado, y ese voto cuenta.
  replaced: Un voto posterior en su nombre ha sustituido al que emitió aquí, y cuenta en su lugar. Si no ha vuelto a votar, avise a la organización.
  choices-not-cast: Su nueva selección aún no se ha emitido.
  none-counts: No se emitió ningún voto suyo.
  annulled: Su voto anterior se ha anulado y no cuenta. La organización puede decirle por qué.
  may-vote-again: Puede volver a votar.
  cancelled: Ningún voto cuenta, y ya no se puede votar.
  disputed: La urna ha firmado un recibo de su voto, pero puede que no cuente.
  never-confirmed: Su papeleta no se confirmó a tiempo, así que no cuenta.
  too-late: La votación se ha cerrado y su voto no se ha emitido.
  choices-too-late: Su nueva selección no se ha emitido, y ya es tarde para hacerlo.
  sending: Su voto está en camino. Mantenga esta página abierta.
  maybe-cast: "Puede que su voto se haya emitido. Esta página lo está averiguando: manténgala abierta y compruebe su conexión."
  ballot-absent: "Por ahora, la urna no ha recibido el voto que envió. Envíelo de nuevo: solo puede contar un voto suyo."
  confirmation-absent: Por ahora, la urna no ha recibido su confirmación. Confirme de nuevo.
  asking: Averiguando si cuenta algún voto suyo…

problems:
  wrong-length: Un código de voto tiene 25 letras y cifras. Compruebe que lo ha introducido entero.
  wrong-character: Un código de voto solo tiene letras, cifras y guiones. Revise lo que ha escrito.
  mistyped: Ese código tiene un error de escritura. Compárelo con su invitación.
  unknown-election: No hay ninguna elección en esta dirección. Vuelva a abrir el enlace de su invitación.
  wrong-election: Esta no es la elección para la que se creó su enlace. No vote aquí. Avise a la organización.
  incomplete-link: Falta una parte de su enlace. Copie el enlace entero de su invitación.
  not-open: La votación aún no se ha abierto.
  closed: La votación se ha cerrado. Ya no se pueden emitir votos.
  unknown-credential: "Este código no es válido para esta elección. Si recibió uno más reciente, use ese. Si no, pregunte a la organización: si se le dio de baja del censo, ningún voto suyo cuenta."
  voided: La organización ha anulado su papeleta. No cuenta, y ya no puede identificarse como antes. Si recibió un código nuevo, vote con él. Si no, pregunte a la organización.
  revoked-certificate: Su certificado se ha revocado. Identifíquese con el archivo de uno válido o pregunte a la organización.
  too-many-votes: Ha votado tantas veces como se permite.
  too-soon: Se han emitido muchos votos en su nombre. Espere cinco minutos y emita este de nuevo. Si no eran suyos, avise a la organización.
  news: Hay novedades de la organización. Léalas abajo antes de continuar.
  superseded: Se ha emitido otro voto en su nombre desde que se identificó. Emita este de nuevo para sustituirlo. Si no era suyo, avise a la organización.
  already-sent: Antes se envió otra papeleta en su nombre, así que no se ha aceptado la selección de esta página.
  codes-unreachable: Ahora no se pueden obtener los códigos de verificación. Reinténtelo o vuelva a identificarse más tarde.
  no-codes: No hay códigos de verificación para la papeleta que envió este dispositivo, así que no contará. No introduzca su código de confirmación. Avise a la organización.
  no-ticket: Se ha enviado una papeleta en su nombre, y solo el navegador que la envió puede mostrar sus códigos de verificación. Vuelva a ese navegador, o pida a la organización una nueva hoja de códigos y vote de nuevo. Si no envió ninguna, avise a la organización.
  service-failed: Un fallo de los servidores de la elección impide mostrar sus códigos de verificación. No introduzca su código de confirmación. Avise a la organización.
  no-finalisation: Ahora no se puede obtener su código de finalización. Reinténtelo. Si no llega, guarde su recibo y avise a la organización.
  finalisation-refused: Se ha denegado su código de finalización. Guarde su recibo y avise a la organización.
  bad-confirmation-code: Ese no es su código de confirmación. Compárelo con el paso 3 de su hoja de códigos.
  kernel-unavailable: Ese núcleo de cálculo no funciona en este navegador. Elija otro.
  no-randomness: Este navegador necesita más aleatoriedad. Mueva el puntero o desplace la página un rato y vuelva a intentarlo.
  unreachable: No se puede conectar con la urna. Compruebe su conexión y vuelva a intentarlo.
  box-down: La urna no funciona en este momento. Vuelva a intentarlo dentro de unos minutos.
  no-receipt: No llegó ningún recibo.
  refused: La urna rechazó lo que envió este dispositivo. Recargue la página o avise a la organización.
  reloaded: La página se ha recargado, lo que cierra su sesión.
  stopped: "Este dispositivo dejó de preparar su papeleta. Continúe para volver a identificarse: su selección se conserva."
  device-failed: Algo ha fallado en este dispositivo. Vuelva a intentarlo o recargue la página.
