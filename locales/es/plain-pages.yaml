# Model-written. No native speaker has reviewed it.

welcome:
  heading: Esta es una urna en línea
  advice: Para votar, abra el enlace de su invitación.
notFound:
  heading: No hay ninguna página en esta dirección
  advice: Abra el enlace de su invitación. Si lo ha escrito, revise cada carácter.
unavailable:
  heading: La urna no funciona en este momento
  advice: Recargue esta página dentro de unos minutos. Si sigue igual, avise a la organización.
