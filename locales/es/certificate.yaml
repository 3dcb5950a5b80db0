# Model-written. No native speaker has reviewed it.

namesPublic: Si vota, el registro público contendrá su certificado y mostrará así que ha votado, pero no cómo.
file: Archivo de certificado
fileHint: Se lo entregó su organización. Su nombre termina en .p12 o .pfx.
password: Contraseña del archivo
passwordHint: Ni su contraseña ni su clave privada salen de este dispositivo.

problems:
  no-file: Elija su archivo de certificado.
  too-large: Ese archivo es demasiado grande para ser un archivo de certificado. Elija el que termina en .p12 o .pfx.
  unreadable: No se pudo leer ese archivo. Elíjalo de nuevo.
  not-a-keystore: No es un archivo de certificado con su clave, o está dañado. Elija el que termina en .p12 o .pfx.
  unsupported-keystore: Ese archivo está protegido de una forma que esta página no puede abrir. Pida otro a la organización.
  wrong-password: Esa no es la contraseña del archivo. Compruébela e inténtelo de nuevo.
  no-certificate: Ese archivo no contiene un certificado junto con su clave privada. Expórtelo de nuevo, con la clave.
  several-voters: Ese archivo contiene los certificados de varias personas. Use uno que tenga solo el suyo.
  unfit-key: Ese archivo no tiene una clave RSA de 2048 a 8192 bits, necesaria en esta elección. Pida otro certificado a la organización.
  unfit-certificate: Ese certificado no sirve para firmar una papeleta. Si tiene otro para firmar, elija ese.
  untrusted-certificate: Ese certificado no procede de una autoridad aceptada en esta elección. Elija otro o consulte a la organización.
  expired-certificate: Ese certificado, o el de su autoridad, ha caducado. Elija uno más reciente o consulte a la organización.
  early-certificate: Ese certificado, o el de su autoridad, todavía no es válido. Inténtelo más tarde o consulte a la organización.
  unclear-identity: Ese certificado no identifica a una sola persona de la forma que requiere esta elección. Consulte a la organización.
  not-on-roll: Su certificado es válido, pero su titular no figura en el censo de esta elección. Consulte a la organización.
