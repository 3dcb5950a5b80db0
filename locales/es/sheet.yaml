# Model-written. No native speaker has reviewed it.

sheetFor: Para {name}
scan: Escanee el código QR con la cámara de su teléfono, o abra esta dirección y escriba su código de voto.
certificateScan: Abra esta dirección, o escanee el código QR, en un dispositivo que tenga su archivo de certificado (.p12 o .pfx). Identifíquese con ese archivo y su contraseña.
votingLink: Enlace de votación
votingCode: Código de voto
fingerprint: Huella de la elección

sheetSecret: Esta es su hoja de códigos. No se la muestre a nadie y destrúyala después de la elección. Nunca escriba un código de verificación ni el código de finalización en un dispositivo.
signIn: Identifíquese y elija
compare: Compare los códigos de verificación
compareDetail: Tras enviar su papeleta, la pantalla debe mostrar el código de cada opción elegida, y el de ninguna otra. Si falta alguno o no coincide con esta hoja, deténgase y avise a la organización.
newSheet: "Solo el navegador que envió la papeleta puede mostrar sus códigos. Si un código es incorrecto o ya no puede usar ese navegador, no confirme: pida a la organización una hoja nueva y vote con ella."
codeCount: "{count, plural, =1 {Debe ver 1 código.} other {Debe ver # códigos.}}"
codesAndUnused: "Debe ver {count, number} códigos: uno por cada opción elegida y después Sin usar 1, Sin usar 2, etc. por las que no haya usado."

unused: Sin usar {nth, number}
unusedHeading: Opciones sin usar
noParty: Sin partido
confirm: Confirme solo si todos los códigos coinciden
confirmDetail: Nunca escriba este código antes de ver que todos sus códigos de verificación coinciden, diga lo que diga una pantalla.
confirmationCode: Código de confirmación
finalise: Compruebe que su voto se ha emitido
finaliseDetail: La última pantalla debe mostrar este código. Si no es así, avise a la organización.
finalisationCode: Código de finalización
