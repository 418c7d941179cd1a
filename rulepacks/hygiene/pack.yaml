format: 1
name: hygiene
summary: What was committed and should not have been.
