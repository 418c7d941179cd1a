"""Technologies that a README names, and large capabilities that it advertises."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from graveyard.api import Citation
from graveyard_intent.claims.codebase import Codebase
from graveyard_intent.claims.wording import Claim, Outcome
from graveyard_intent.data_files import load
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block, line_at
from graveyard_intent.purpose import is_introduction

_PITCH = re.compile(r"feature|capabilit|highlight|stack|technolog|built with|tecnolog|architecture")
_HEDGE = re.compile(
    r"\b(?:no|not|non|without|instead|unlike|like|than|similar|inspired|alternatives?|replace\w*"
    r"|clone|migrat\w+|port(?:ed)?|rewrit\w+|before|previous\w*|original\w*|former\w*|was|will"
    r"|would|could|can be|may|plan\w*|future|soon|todo|goal|aims?|eventually|optional\w*|ready"
    r"|e\.g|such as|etc|compatible|simulat\w+|mock\w*|fake|your own|any|recommended|if|about"
    r"|later|spaeter|später|learn"
    r"|designed for|(?:built|made|created|written|generated|developed|coded) (?:\w+ )?(?:with|by"
    r"|using) (?:\w+ ){,3}(?:ai|claude|chatgpt|gpt|gemini))\b|n't|→|->|[🚧❌⏳]"
)
_USES = re.compile(r"\b(?:built|written|made|powered|based|using|uses|with|via)\b")
_WORD = re.compile(r"[A-Za-z][\w+#]*(?:[.-][A-Za-z]+)?")
# In these, to use a package is to import it by name, so a bare dependency shows nothing.
_IMPORTED_BY_NAME = ("python", "pypi", "npm")


@cache
def _capabilities() -> list[tuple[re.Pattern[str], dict[str, Any]]]:
    return [
        (re.compile(rf"\b(?:{each['says']})\b"), each)
        for each in load("technologies")["capability"]
    ]


@cache
def _signs_by_name() -> dict[str, list[str]]:
    return {
        name: signs.split()
        for names, signs in load("technologies")["technologies"].items()
        for name in names.split()
    }


def check_technologies(
    code: Codebase, document: Document, blocks: Sequence[Block], *, is_aspiring: bool
) -> Iterator[Claim]:
    """`is_aspiring`: the owner calls the project unfinished, so its pitch is partly a plan."""
    seen: set[str] = set()
    for line, sentence, is_stack in _pitch(blocks):
        for name in _WORD.findall(sentence) if is_stack or _USES.search(sentence.lower()) else ():
            if name in _signs_by_name() and name not in seen:
                seen.add(name)
                is_firm = is_stack and not is_aspiring and " or " not in sentence
                yield _check_technology(code, name, is_firm).of(
                    "technology", name, document.cite(line)
                )
        for says, capability in _capabilities():
            if capability["name"] not in seen and (said := says.search(sentence.lower())):
                seen.add(capability["name"])
                outcome = _check_capability(
                    code, capability, sentence[said.start() : said.end()], is_aspiring
                )
                yield outcome.of("capability", capability["name"], document.cite(line))


def _pitch(blocks: Sequence[Block]) -> Iterator[tuple[int, str, bool]]:
    """The firm sentences that present the project, and whether each says what it is made of."""
    for block in blocks:
        if block.kind == "code" or (block.kind == "heading" and block.headings):
            continue
        if (
            block.checked
            or _PITCH.search(block.section)
            or (is_introduction(block) and block.line < 60)
        ):
            is_stack = bool(re.search("stack|te[ch]+nolog|built with", block.section))
            if block.kind == "bullet" and _HEDGE.search(block.lead[-80:].lower()):
                continue
            for line, sentence in block.sentences():
                if not _HEDGE.search(sentence.lower()):
                    says_built = re.search(
                        r"(?i)\b(?:built|made) (?:with|on|using)|powered by", sentence
                    )
                    yield line, sentence, is_stack or bool(says_built)


def _dependency(code: Codebase, signs: Sequence[str]) -> tuple[str, str, Citation] | None:
    for each in code.health.dependencies:
        name = each.name.lower()
        if any(sign in name if len(sign) > 3 else sign == name for sign in signs):
            text = (code.project.read(each.manifest) or "").lower()
            line = line_at(text, text.find(name)) if name in text else None
            return each.name, each.ecosystem, code.project.cite(each.manifest, line)
    return None


def _in_a_path(code: Codebase, signs: Sequence[str], roles: Sequence[str]) -> Citation | None:
    paths = (path for path, file in code.project.files.items() if file.role in roles)
    found = next(
        (path for path in paths for sign in signs if len(sign) > 3 and sign in path.lower()), None
    )
    return code.project.cite(found) if found else None


def _check_technology(code: Codebase, name: str, is_firm: bool) -> Outcome:
    signs = _signs_by_name()[name]
    if dependency := _dependency(code, signs):
        return Outcome(
            "supported", f"{dependency[2].path} depends on {dependency[0]}.", dependency[2]
        )
    place = (
        _in_a_path(
            code, signs, ("source", "test", "data", "scaffold", "vendored", "generated", "binary")
        )
        or code.code.find(signs)
        or code.surroundings.find(signs)
    )
    if place:
        return Outcome("supported", f"{place.path} uses {name}.", place)
    explanation = f"The README names {name}, but no dependency, code or configuration mentions it."
    if is_firm and code.is_all_here:
        return Outcome("contradicted", explanation, code.project.cite())
    return Outcome("unverifiable", explanation)


def _check_capability(
    code: Codebase, capability: dict[str, Any], said: str, is_aspiring: bool
) -> Outcome:
    name, signs = capability["name"], capability["signs"]
    dependency = _dependency(code, signs)
    place = code.code.find(signs, in_prose=False) or _in_a_path(
        code, signs, ("vendored", "generated", "binary")
    )
    if not place and dependency and dependency[1].lower() not in _IMPORTED_BY_NAME:
        place = dependency[2]
    if place:
        return Outcome("supported", f"{place.path} has code for {name}.", place)
    if (
        is_aspiring
        or not code.is_all_here
        or code.code.find(capability.get("maybe", ()), in_prose=False)
    ):
        return Outcome("unverifiable", f"No code for {name} was recognised.")
    if dependency:
        lack = f"{dependency[0]} is only listed in {dependency[2].path}: no code uses it"
    else:
        lack = f"no import, dependency or code has to do with {name}"
    explanation = f'The README advertises "{said}", but {lack}.'
    return Outcome(
        "contradicted", explanation, dependency[2] if dependency else code.project.cite()
    )
