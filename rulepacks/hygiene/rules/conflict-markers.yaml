id: conflict-markers
summary: An unresolved merge conflict is committed
message: "{name} holds the markers of a merge conflict that was never resolved."
why: Code with them in it does not run.
fix: Resolve the merge conflict by keeping the side that you want, and delete the markers.
severity: high
confidence: high
supports: REVIVE
opposes: SHIP
report: once-per-file
match:
  regex: '^<{7} \S.*\n(?:.*\n)*?={7}\n(?:.*\n)*?>{7} \S'
  unless:
    text: '\A<{7} SEARCH'  # The edit format of coding assistants, quoted in a prompt.
  not-inside: string
examples:
  match:
    - app.py: "<<<<<<< HEAD\nLIMIT = 1\n=======\nLIMIT = 2\n>>>>>>> limits\n"
  no-match:
    - app.py: "HELP = '''\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n'''\n"
      README.md: "Title\n=======\n"
