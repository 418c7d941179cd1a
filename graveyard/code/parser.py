"""Parses a file once, for its outline and for the rules and detectors that read its tree."""

import tree_sitter

from graveyard.code.captures import Captures
from graveyard.code.comment_runs import ranges_to_parse
from graveyard.code.grammar import load_grammar
from graveyard.code.languages import LanguageTable
from graveyard.code.outline import build_outline
from graveyard.model.base import Role
from graveyard.model.component import load
from graveyard.model.language import Embedded, Language
from graveyard.model.parsed_file import ParsedFile


class Parser:
    """Knows no language: everything comes from the `Language` that it is given."""

    def __init__(self, languages: LanguageTable) -> None:
        self._languages = languages

    def parse(self, path: str, text: str, language: Language, role: Role) -> ParsedFile | None:
        """None if there is no grammar, or if the file is a wrapper with no code inside."""
        code = load(language.unwrap)(text) if language.unwrap else Embedded(language.name, text)
        if code is None:
            return None
        inner = self._languages.by_name.get(code.language) if language.unwrap else language
        if inner is None or inner.grammar is None:
            return None
        source = code.text.encode("utf-8", "replace")
        ranges = ranges_to_parse(source, inner.line_comment)
        tree = tree_sitter.Parser(load_grammar(inner), included_ranges=ranges).parse(source)
        outline = build_outline(Captures(inner, tree, source, code.line_map), role, code.imports)
        return ParsedFile(path, role, inner, code.text, source, tree, outline, code.line_map)
