"""`graveyard check`: the stages up to the smells, on files that need not be committed."""
