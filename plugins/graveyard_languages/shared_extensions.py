"""What tells apart the languages that share an extension."""

_GLSL = (
    r"^[ \t]*(?:#version \d|precision \w+p |(?:uniform|varying|attribute) \w+ \w+.*;)"
    r"|\bgl_(?:Position|Frag[A-Z])|^(?:in|out) vec[234] "
)
_HLSL = r"^[ \t]*cbuffer \w|\bfloat4\b.{,200}:[ \t]*(?:SV_\w+|POSITION|COLOR|TEXCOORD)"
_PASCAL = (
    r"(?i)^[ \t]*(?:(?:unit|program) [\w.]+;|(?:procedure|function) [\w.]+.*;\s*(?:var|begin)\b)"
)
_ASSEMBLY = r"(?i)^[ \t]*(?:[.%]macro |\w+:?[ \t]+(?:equ|macro)\b|(?:mov|lda|ld)[ \t]+\S*[,$#])"
_SUPERCOLLIDER = (
    r"\.[ak]r\b|\b(?:SynthDef|Pbind|Pdef|Ndef|Routine)\b|\.postln\b|^[ \t]*(?:classvar|arg) \w"
    r"|^[ \t]*(?:var <|\*\w+ ?\{|\^\w|~\w+ ?=)|^[A-Z]\w* ?: ?[A-Z]\w*\s*\{"
)

CLAIMS: dict[str, dict[str, str]] = {
    "GLSL": dict.fromkeys((".fs", ".vs", ".gs", ".fp", ".vp", ".geo", ".shader", ".inc"), _GLSL)
    | {".sc": r"^\$(?:input|output) "},
    "HLSL": dict.fromkeys((".vs", ".ps"), _HLSL),
    "Forth": dict.fromkeys((".fs", ".f"), r"^: \S+ .*(?:;$|\( .*-- )"),
    "Mercury": {".m": r"^:- module "},
    "MATLAB": {".m": r"^[ \t]*(?:function\b|%|end$)"},
    "Prolog": dict.fromkeys((".pl", ".pro"), r"^(?:[a-z]\w*\(.*\)[ \t]*)?:-"),
    "Raku": dict.fromkeys((".pl", ".pm", ".t"), r"^(?:use v6|unit (?:module|class) )"),
    "Rocq": {".v": r"^[ \t]*(?:Require (?:Import|Export) |(?:Theorem|Lemma|Inductive) \w|Qed\.)"},
    "V": {".v": r"^(?:(?:pub )?fn [\w(].*\{|module \w+\n\s*(?:import|pub|const|struct) )"},
    "SuperCollider": dict.fromkeys((".sc", ".scd"), _SUPERCOLLIDER),
    # Compilers write `.d` files too, which list what an object file depends on.
    "D": {".d": r"^[ \t]*(?:module [\w.]+;|import [\w.]+.*;|(?:void|int) main\(|unittest\b)"},
    "Rebol": {".r": r"(?i)^rebol\s*\["},
    "Pascal": dict.fromkeys((".pp", ".inc"), _PASCAL),
    "Puppet": {".pp": r"^[ \t]*(?:class|define|node) \S.*[{(]|^[ \t]*\w+ \{ ?['\"$]"},
    "Pawn": {".inc": r"^(?:stock|native|forward) \S+\("},
    "Assembly": {".inc": _ASSEMBLY},
    "OpenCL": {".cl": r"\b(?:__)?kernel void\b"},
    "Lisp": {".cl": r"^\((?:def|in-package)"},
    # A package is a program. A `.tex` file is a document.
    "LaTeX": dict.fromkeys((".sty", ".cls"), r"^[ \t]*\\Provides(?:Expl)?(?:Package|Class)\b"),
    "Apex": {
        ".cls": r"(?i)^[ \t]*(?:@istest|(?:public|global) [\w ]*(?:class|interface) \w.*\{)",
        ".trigger": r"(?i)^trigger \w+ on ",
    },
    "Visual Basic": dict.fromkeys((".cls", ".frm"), r"^(?:Attribute VB_Name|[ \t]*End Sub\b)"),
    "Faust": {".dsp": r"^(?:import\(\"|process\b.*=)"},
    "Yacc": {".y": r"^%%"},
    "Lex": {".l": r"^%%"},
    "Clojure": {".bb": r"^\((?:ns|def|require)"},
    "PICO-8": {".p8": r"\Apico-8 cartridge"},
    "Eiffel": {".e": r"^feature\b"},
    "ReScript": {".res": r"^(?:let|type|module|open|external) \S"},
    "Stata": {".do": r"^(?:use|gen|regress|reg|summarize) \S"},
    # Without functions of its own, it is a document.
    "Typst": {".typ": r"^#let [\w-]+\("},
}
