"""Every other programming language that Pygments lists. No lexer is imported."""

import re
from collections.abc import Iterator, Sequence

from pygments.lexers._mapping import LEXERS

from graveyard.api import Language
from graveyard_languages.notation import counted_name, words

# Pygments also colours settings, data, prose, logs, schemas and what compilers write.
_MODULES_OF_OTHER_FORMATS = words("""
    amdgpu archetype asc asm asn1 bare bdd bibtex bitbake capnproto cddl cel configs console css
    dalvik data devicetree diff dns email gcodelexer grammar_notation graph graphql graphviz html
    installers jmespath json5 jsonnet kusto ldap lilypond make markup meson numbair parsers procfile
    promql ptx rdf rnc roboconf sgf sieve smithy soong special spice sql srcinfo templates teraterm
    testing textfmts tlb typoscript ul4 usd varnish webidl wowtoc xorg yang
""")
_OTHER_FORMATS = re.compile(
    r"(?i).*(?:session|console|traceback)|Crmsh|DylanLID|Hxml|MCSchema|Mscgen|OMG Interface.*"
    r"|PostScript|Protocol Buffer|scdoc|SNBT|Thrift"
)
# Far more often something else: notebooks, scores, settings, signatures and build files.
_OTHER_USES = words("""
    .aes .alg .als .ans .art .arw .axd .bpl .bug .bzl .cdf .cdl .cml .cpl .cps .cpy .dcl .decls .def
    .ecl .edp .exec .fan .flo .fst .fun .gap .gdc .gemspec .geo .gradle .graph .gst .hyb .icn .icon
    .idc .inc .inf .isa .jag .jdn .kif .load .mac .mask .max .mod .mos .mpl .nbp .orc .pack .pan
    .plot .plt .pml .prg .prm .pro .proc .prom .psi .psl .pye .qvw .rakudoc .rbx .react .resource
    .rex .ride .rktd .rpf .rsl .rts .run .sbl .sco .sig .sil .sla .tac .tnt .tst .udo .vpr .wast
    .xmi .zep
""")
# One or two letters are anyone's, so the rest count only by their content.
_SHORT = words(".as .fy .ha .hy .io .ls .ni .ql .re .sp .ss .st .vy .wl")
_PLAIN_EXTENSION = re.compile(r"\*(\.[a-z0-9]+)")
_DISPLAYS = {
    "ActionScript 3": "ActionScript",
    "aspx-cs": "C#",
    "Bash": "Shell",
    "Perl6": "Raku",
    "Nimrod": "Nim",
}


def languages(known: Sequence[Language]) -> Iterator[Language]:
    """Those of the list whose extensions the known languages leave free."""
    taken = {*_OTHER_USES, *(end for each in known for end in (*each.extensions, *each.claims))}
    displays = {each.display.lower(): each.display for each in known}
    found: dict[str, list[str]] = {}
    for module, name, _, patterns, _ in LEXERS.values():
        if module.rpartition(".")[2] in _MODULES_OF_OTHER_FORMATS or _OTHER_FORMATS.fullmatch(name):
            continue
        display = _DISPLAYS.get(name, name)
        for end in (plain[1] for plain in map(_PLAIN_EXTENSION.fullmatch, patterns) if plain):
            if end not in taken and (len(end) > 3 or end in _SHORT):
                taken.add(end)
                found.setdefault(displays.get(display.lower(), display), []).append(end)
    for display, ends in found.items():
        yield Language(name=counted_name(display, "listed"), display=display, extensions=(*ends,))
