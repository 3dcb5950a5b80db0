# What can go wrong when the bytes of a saved file become text.
unknown-encoding: There is no encoding "{encoding}".
invalid-text: The file is not valid text in {encoding}.
not-text: This is not a text file, or it is UTF-16 without a byte order mark.
guessed-encoding: >-
  The file is not Unicode. It was read as {encoding}, which gives {names, list, quoted}{more, plural, =0 {} other { (and # more)}}.
  If that is wrong, save the file as UTF-8.
