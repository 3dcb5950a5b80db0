# Model-written. No native speaker has reviewed it.

heading: Compruebe esta papeleta en otro dispositivo
discarded: Esta papeleta ya solo sirve de prueba y nunca se emitirá.
scan: Escanee el código con otro dispositivo
reveals: El código y su enlace revelan las opciones de esta papeleta. No se los muestre a nadie.
qrCode: Código QR del enlace que comprueba esta papeleta
noCamera: Mostrar el enlace en su lugar
command: "Ábralo en el otro dispositivo o páselo a este comando:"
copy: Copiar el enlace
copied: Copiado.
selected: El enlace está seleccionado. Ya puede copiarlo.
compare: Compare
compareDetail: "El otro dispositivo debe mostrar sus opciones y este localizador completo, que debe ser el que usted anotó:"
ifDifferent: Si algo no coincide, no vote en este dispositivo. Use otro y avise a la organización.
vote: Emita su voto
fresh: Recibirá una papeleta nueva, con las mismas opciones y otro localizador. Puede emitirla o comprobarla también.
back: Volver para emitir mi voto
