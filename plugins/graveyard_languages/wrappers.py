"""Formats that hold code in another language."""

from graveyard.api import Language
from graveyard_languages.notation import resolver, words

LANGUAGES = (
    Language(
        name="html",
        display="HTML",
        extensions=words(".html .htm"),
        is_markup=True,
        unwrap="graveyard_languages.pages:scripts",
        resolver=resolver("javascript"),
    ),
    *(
        Language(
            name=display.lower(),
            display=display,
            extensions=(f".{display.lower()}",),
            is_markup=True,
            unwrap=f"graveyard_languages.pages:{unwrap}",
            resolver=resolver("javascript"),
        )
        for display, unwrap in (("Vue", "scripts"), ("Svelte", "scripts"), ("Astro", "astro"))
    ),
    Language(
        name="notebook",
        display="Jupyter Notebook",
        extensions=(".ipynb",),
        unwrap="graveyard_languages.notebooks:cells",
        resolver=resolver("python"),
    ),
)
