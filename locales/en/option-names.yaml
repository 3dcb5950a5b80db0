# The default names of a yes-no contest's options, and of the blank. They become part of an election's manifest.
"yes": "Yes"
"no": "No"
blank: Blank vote
