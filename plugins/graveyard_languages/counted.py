"""Languages with no grammar, which are counted by lines. `from_pygments` adds the rarer ones."""

from graveyard.api import Language
from graveyard_languages.notation import counted_name, words
from graveyard_languages.shared_extensions import CLAIMS

_CODE = {
    "Ada": ".adb .ads",
    "AppleScript": ".applescript",
    "Assembly": ".asm .s .nasm .z80 .a51 .s65",
    "AutoHotkey": ".ahk",
    "Batch": ".bat .cmd",
    "Clojure": ".clj .cljs .cljc .cljd",
    "COBOL": ".cob .cbl",
    "CoffeeScript": ".coffee",
    "Crystal": ".cr",
    "Cython": ".pyx .pxd",
    "F#": ".fs .fsi .fsx",
    "Fish": ".fish",
    "Fortran": ".f .for .f77 .f90 .f95 .f03 .f08",
    "Gleam": ".gleam",
    "GLSL": ".glsl .vert .frag .geom .comp .tesc .tese .rgen .rchit .rmiss .vsh .fsh .gdshader",
    "Groovy": ".groovy",
    "Haxe": ".hx",
    "HLSL": ".hlsl .hlsli .fx .fxh .usf .shader .cginc .compute",
    "Lean": ".lean",
    "Lisp": ".lisp .el .scm .rkt .fnl",
    "Luau": ".luau",
    "MATLAB": "",
    "Metal": ".metal",
    "Mojo": ".mojo",
    "Nim": ".nim",
    "Nix": ".nix",
    "OpenSCAD": ".scad",
    "Pascal": ".pas .dpr .lpr",
    "Processing": ".pde",
    "Prolog": ".prolog",
    "PureScript": ".purs",
    "QML": ".qml",
    "Razor": ".razor .cshtml",
    "Solidity": ".sol",
    "SQL": ".sql",
    "Tcl": ".tcl",
    "Terraform": ".tf",
    "Vala": ".vala",
    "Verilog": ".v .sv .svh",
    "VHDL": ".vhd .vhdl",
    "Vimscript": ".vim",
    "Visual Basic": ".vb .vbs .bas",
    "WGSL": ".wgsl",
}
_MARKUP = {
    "CSS": ".css",
    "Less": ".less",
    "Sass": ".scss .sass",
    "Stylus": ".styl",
    "Template": """
        .aspx .ascx .cfm .eex .ejs .erb .ftl .gohtml .haml .handlebars .hbs .heex .j2 .jade .jinja
        .jinja2 .jsp .leex .liquid .mustache .njk .pug .slim .tpl .twig
    """,
    "XAML": ".xaml .axaml",
}

# What Pygments lacks, or has only under an extension that others use too.
_MORE_CODE = {
    "ANTLR": ".g4",
    "Ballerina": ".bal",
    "Bicep": ".bicep",
    "C3": ".c3",
    "Cairo": ".cairo",
    "ChucK": ".ck",
    "Circom": ".circom",
    "Dafny": ".dfy",
    "Forth": ".fth .4th .forth",
    "GameMaker Language": ".gml",
    "Hoon": ".hoon",
    "Ink": ".ink",
    "Jai": ".jai",
    "Move": ".move",
    "Noir": ".nr",
    "Nushell": ".nu",
    "Papyrus": ".psc",
    "Ren'Py": ".rpy",
    "ReScript": ".resi",
    "Roc": ".roc",
    "Slang": ".slang",
    "Slint": ".slint",
    "SQF": ".sqf",
    "Squirrel": ".nut",
    "Sway": ".sw",
    "Teal": ".tl",
    "Templ": ".templ",
    "UnrealScript": ".uc",
    "Verse": ".verse",
    "ZScript": ".zs",
}
_FILENAMES = {"Vimscript": ".vimrc _vimrc vimrc .gvimrc", "Lisp": ".emacs .spacemacs"}
_INTERPRETERS = {"Clojure": "bb", "Fish": "fish", "Nushell": "nu", "Tcl": "tclsh wish expect"}
_NAMES = {"F#": "fsharp", "Visual Basic": "visual-basic"}


def _language(display: str, ends: str, name: str, *, is_markup: bool = False) -> Language:
    return Language(
        name=name,
        display=display,
        extensions=words(ends),
        claims=CLAIMS.get(display, {}),
        filenames=words(_FILENAMES.get(display, "")),
        interpreters=words(_INTERPRETERS.get(display, "")),
        is_markup=is_markup,
    )


_BY_CONTENT_ALONE = {display: "" for display in CLAIMS if display not in _CODE}

LANGUAGES = (
    *(_language(each, ends, _NAMES.get(each, each.lower())) for each, ends in _CODE.items()),
    *(_language(each, ends, each.lower(), is_markup=True) for each, ends in _MARKUP.items()),
    *(
        _language(each, ends, counted_name(each))
        for each, ends in (_BY_CONTENT_ALONE | _MORE_CODE).items()
    ),
)
