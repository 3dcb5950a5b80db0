# Model-written. No native speaker has reviewed it.

invitationSubject: "Su invitación para votar: {title}"
reminderSubject: "Recordatorio para votar: {title}"
hello: "Hola:"
helloName: "Hola, {name}:"
invitation: "Puede votar en esta elección: {title}"
reminder: "Aún no tenemos su voto en esta elección: {title}"
period: La votación se abre el {opens} y se cierra el {closes}.
periodOnCue: La votación empieza cuando la organización la inicie y se cierra el {closes}.
onCue: momento que indique la organización
newCode: Este código sustituye al anterior, que ya no funciona.
link: "Para votar, abra su enlace personal:"
typed: "Si el enlace no funciona, abra {address} e introduzca su código de voto:"
secret: "No lo comparta: quien tenga su código puede votar en su nombre."
certificateLink: "Para votar, abra este enlace e identifíquese con su archivo de certificado (.p12 o .pfx) y su contraseña:"
namesPublic: El registro público de esta elección muestra quién ha votado, pero no cómo.
revote: Puede volver a votar hasta el cierre. Solo cuenta su último voto.
sheetByPost: También necesita su hoja de códigos, que recibirá por separado.
sheetAttached: Su hoja de códigos va adjunta. Imprímala o ábrala en un dispositivo distinto del que use para votar.
results: "Participación, resultado y verificación:"
questions: "Consultas: {contact}"
