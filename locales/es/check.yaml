# Model-written. No native speaker has reviewed it.

name: Comprobación de la papeleta
languageMenu: Idioma
working: Cifrando de nuevo la papeleta en este dispositivo…
heading: Compare estas tres cosas
notCast: Su voto aún no se ha emitido.
onlyATest: Esta papeleta solo sirve para probar el dispositivo con el que vota.
choices: ¿Son estas sus opciones?
blank: Sin marcar
answer:
  equal: puesto compartido
  restUnranked: Las demás opciones quedan sin ordenar.
  noGrade: Sin nota (cuenta como la más baja)
  writtenIn: nombre escrito
tracker: ¿Es el mismo localizador?
trackerDetail: Este dispositivo lo ha calculado por sí mismo. Debe coincidir por completo con el que mostraba el otro antes de la comprobación.
election: ¿Es esta su elección?
title: Elección
address: Dirección
fingerprint: Huella de la elección
compareHeading: Compare con su invitación
invitation: Su enlace personal o la huella
invitationHint: Pegue el enlace solo si su navegador muestra el mismo sitio que su invitación, porque contiene su código de voto. No sale de este dispositivo.
compare: Comparar
ifSame: Si todo coincide
goBack: El otro dispositivo cifró esta papeleta tal como usted eligió. Vuelva a él y emita allí la papeleta nueva.
ifDifferent: Si algo no coincide
advice: No vote en el dispositivo que mostró el código. Use otro y avise a la organización.
contact: "Consultas:"
history: El enlace revela estas opciones y puede quedar en el historial de su navegador. Si comparte el dispositivo, bórrelo de allí.
notChecked: No se ha podido comprobar la papeleta
tryAgain: Intentar de nuevo

comparisons:
  same-election: Esta es la elección de su invitación.
  same-voter: Esta es la elección de su invitación, y la papeleta se creó para su código de voto.
  other-election: Esta no es la elección de su invitación.
  other-box: Esta página está en una dirección distinta de la de su invitación.
  other-voter: Esta papeleta se creó para un código de voto distinto del de su enlace.
  unreadable: "Pegue el enlace completo de su invitación, o la huella: 64 cifras y letras de la a a la f."

holder:
  heading: Compare estas cuatro cosas
  question: ¿Se creó esta papeleta para usted?
  labels:
    email: Su correo electrónico, como figura en su certificado
    serial-number: Su identificador, como figura en su certificado
    uid: Su identificador, como figura en su certificado
    common-name: Su nombre, como figura en su certificado
  hint: Así se ve que el otro dispositivo no abrió la papeleta de otra persona. Lo que escriba no sale de este dispositivo.
  compare: Comparar con la papeleta
  comparisons:
    same-voter: Esta papeleta se creó para usted.
    other-voter: Salvo error al escribir, esta papeleta se creó para otra persona.
    unreadable: Escriba el dato completo, tal como figura en su certificado.

problems:
  no-link: Aquí no hay ninguna papeleta. En el dispositivo con el que vota, elija «Comprobar en otro dispositivo» y escanee el código con este.
  damaged-link: El enlace está dañado o incompleto. Escanee de nuevo el código o copie el enlace completo. Si eso no ayuda, la comprobación ha fallado.
  unknown-election: No hay ninguna elección en esta dirección.
  wrong-election: La urna presenta una elección o una clave distinta de la de esta papeleta.
  invalid-ballot: El enlace contiene una papeleta que esta elección no permite.
  unreachable: No se puede acceder a la urna. Compruebe su conexión e inténtelo de nuevo.
  device-failed: Algo ha fallado en este dispositivo. Eso no indica nada sobre su papeleta.
