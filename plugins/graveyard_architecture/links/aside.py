"""Code that is kept, but is not installed or run with the project."""

import re

ASIDE = re.compile(
    r"(?:^|/)_?(?:(?:archived?|backups?|docs|examples?|legacy|old)[/.]|deprecated[^/]*[/.])"
)
