"""The `[size]` table."""

from pydantic import Field, PositiveInt, field_validator

from graveyard.api import Settings

# Terse languages do in fewer lines what those with declared types and closing braces do in more.
_FILE_LINES = {
    **dict.fromkeys(("Python", "Ruby"), 400),
    **dict.fromkeys(("C#", "C++", "Dart", "Java", "Kotlin", "Rust", "Swift"), 550),
}


class SizeSettings(Settings):
    """How large code must be before it can be reported as a god file, a god class or a giant
    function. Size alone is never enough.

    Blank lines, comments and inline tests do not count as lines. Complexity counts decisions:
    conditions, loops, cases and the like.
    """

    file_lines: PositiveInt = Field(default=450, description="The fewest lines in a god file.")
    file_lines_by_language: dict[str, PositiveInt] = Field(
        default=_FILE_LINES,
        description="Replaces `file_lines` for a language. Those that you leave out keep their "
        "default.",
    )
    file_complexity: PositiveInt = Field(
        default=50, description="The least complexity of a god file."
    )
    class_methods: PositiveInt = Field(default=20, description="The fewest methods in a god class.")
    class_complexity: PositiveInt = Field(
        default=50, description="The least complexity of a god class."
    )
    function_lines: PositiveInt = Field(
        default=250, description="The fewest lines in a giant function."
    )
    function_complexity: PositiveInt = Field(
        default=40, description="The least complexity of a giant function."
    )

    @field_validator("file_lines_by_language")
    @classmethod
    def _keep_the_other_languages(cls, given: dict[str, int]) -> dict[str, int]:
        named = {language.casefold() for language in given}
        return {k: lines for k, lines in _FILE_LINES.items() if k.casefold() not in named} | given

    def file_limit(self, language: str | None) -> int:
        limits = {name.casefold(): lines for name, lines in self.file_lines_by_language.items()}
        return limits.get((language or "").casefold(), self.file_lines)
