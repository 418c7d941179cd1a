"""Languages with no grammar, which are counted by lines."""

from graveyard.api import Language
from graveyard_languages.notation import words

_CODE = {
    "Ada": ".adb .ads",
    "AppleScript": ".applescript",
    "Assembly": ".asm .s .nasm",
    "AutoHotkey": ".ahk",
    "Batch": ".bat .cmd",
    "Clojure": ".clj .cljs .cljc",
    "COBOL": ".cob .cbl",
    "CoffeeScript": ".coffee",
    "Crystal": ".cr",
    "Cython": ".pyx .pxd",
    "Fish": ".fish",
    "Fortran": ".f .f77 .f90 .f95 .f03",
    "GDScript": ".gd",
    "Gleam": ".gleam",
    "GLSL": ".glsl .vert .frag .geom .comp .vsh .fsh .gdshader",
    "Groovy": ".groovy",
    "Haxe": ".hx",
    "HLSL": ".hlsl .fx .shader .cginc .compute",
    "Lean": ".lean",
    "Lisp": ".lisp .el .scm .rkt .fnl",
    "Luau": ".luau",
    "Metal": ".metal",
    "Mojo": ".mojo",
    "Nim": ".nim",
    "Nix": ".nix",
    "Odin": ".odin",
    "OpenSCAD": ".scad",
    "Pascal": ".pas .dpr",
    "PowerShell": ".ps1 .psm1",
    "Processing": ".pde",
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
    "WGSL": ".wgsl",
    "Zig": ".zig",
}
_MARKUP = {
    "CSS": ".css",
    "Less": ".less",
    "Sass": ".scss .sass",
    "Stylus": ".styl",
    "Template": ".ejs .erb .haml .hbs .heex .j2 .jinja .jinja2 .liquid .njk .pug .twig",
    "XAML": ".xaml .axaml",
}

LANGUAGES = (
    *(
        Language(name=display.lower(), display=display, extensions=words(ends), is_markup=is_markup)
        for table, is_markup in ((_CODE, False), (_MARKUP, True))
        for display, ends in table.items()
    ),
    Language(name="fsharp", display="F#", extensions=words(".fs .fsx")),
    Language(name="visual-basic", display="Visual Basic", extensions=words(".vb .vbs .bas")),
    Language(name="matlab", display="MATLAB", claims={".m": r"^[ \t]*(?:function\b|%|end$)"}),
    Language(name="prolog", display="Prolog", claims={".pl": r"^(?:[a-z]\w*\(.*\)[ \t]*)?:-"}),
)
