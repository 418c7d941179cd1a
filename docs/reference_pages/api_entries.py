"""One class, function or constant of the API, as Markdown."""

import re
from ast import literal_eval
from collections.abc import Iterator, Sequence

import griffe

from reference_pages.markdown import code, link, paragraphs, prose, table

_EMPTY = {"dict": "{}", "list": "[]"}


def entry(title: str, thing: griffe.Object, level: str = "###") -> Iterator[str]:
    yield f"{level} `{title}`"
    if isinstance(thing, griffe.Function):
        yield _python(f"def {_signature(thing)}")
    elif isinstance(thing, griffe.Attribute):
        yield _python(f"{thing.name} = {_text(thing.value)}")
    yield paragraphs(_doc(thing))
    if isinstance(thing, griffe.Class):
        yield from _class_body(title, thing)


def mentioned(known: Sequence[griffe.Object]) -> list[griffe.Object]:
    """The project's other types that the annotations of these lead to, by name."""
    found = list(known)
    for thing in found:
        for name in (n for each in _annotations(thing) for n in each.iterate(flat=True)):
            path = name.canonical_path if isinstance(name, griffe.ExprName) else ""
            if path.startswith("graveyard."):
                target = thing.modules_collection[path]
                is_variable = "TypeVar(" in str(getattr(target, "value", ""))
                if target.parent.is_module and not is_variable and target not in found:
                    found.append(target)
    return sorted(found[len(known) :], key=lambda each: each.name)


def _annotations(thing: griffe.Object) -> Iterator[griffe.Expr]:
    every: list[object] = []
    if isinstance(thing, griffe.Class):
        every += thing.bases
        every += [each for member in _members(thing) for each in _annotations(member)]
    elif isinstance(thing, griffe.Function):
        every += [thing.returns, *(each.annotation for each in thing.parameters)]
    elif isinstance(thing, griffe.Attribute):
        every.append(thing.annotation)
    return (each for each in every if isinstance(each, griffe.Expr))


def _members(kind: griffe.Class) -> list[griffe.Object]:
    """Its own public members, without pydantic's configuration and a spec's `kind`."""
    return [
        member
        for name, member in kind.members.items()
        if isinstance(member, griffe.Object)
        and (not name.startswith("_") or _is_notable_dunder(member))
        and name != "model_config"
        and not (member.is_attribute and member.labels == {"class-attribute"})
    ]


def _is_notable_dunder(member: griffe.Object) -> bool:
    if member.name == "__init__":
        return bool(member.lineno)  # A dataclass's is made from the fields, which are listed.
    return member.name.startswith("__") and member.has_docstring


def _class_body(title: str, kind: griffe.Class) -> Iterator[str]:
    members = _members(kind)
    bases = [code(base.name) for base in kind.resolved_bases if base.name != "Model"]
    if bases:
        yield f"A subclass of {' and '.join(map(link, bases))}."
    fields = (_field(kind, each) for each in members if isinstance(each, griffe.Attribute))
    yield table(("Field", "Type", "Default", "Meaning"), fields)
    yield "\n".join(
        f"- `{_signature(each)}`  \n  {prose(_doc(each))}".rstrip()
        for each in members
        if isinstance(each, griffe.Function)
    )
    for inner in (each for each in members if each.is_class):
        yield from entry(f"{title}.{inner.name}", inner, "####")


def _field(kind: griffe.Class, field: griffe.Attribute) -> tuple[str, str, str, str]:
    annotation, default, meaning = field.annotation, field.value, _doc(field)
    init = kind.members.get("__init__")
    if init and init.lineno and init.lineno < (field.lineno or 0) <= (init.endlineno or 0):
        # It is set in `__init__`, usually to the argument of its name.
        default = None
        if field.name in kind.parameters:
            argument = kind.parameters[field.name]
            annotation, default = annotation or argument.annotation, argument.default
    if isinstance(default, griffe.ExprCall) and str(default.function) in ("Field", "field"):
        given = {a.name: a.value for a in default.arguments if isinstance(a, griffe.ExprKeyword)}
        factory = str(given.get("default_factory", ""))
        default = given.get("default") or _EMPTY.get(factory, factory and f"{factory}()")
        meaning = meaning or literal_eval(str(given.get("description", "''")))
    shown = "property" if "property" in field.labels else code(_text(default))
    return code(field.name), code(_text(annotation)), shown, prose(meaning)


def _parameters(function: griffe.Function) -> Iterator[str]:
    stars = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}
    is_starred = False
    for each in function.parameters:
        if each.kind is griffe.ParameterKind.keyword_only and not is_starred:
            yield "*"
        is_starred |= each.kind in (*stars, griffe.ParameterKind.keyword_only)
        star = stars.get(each.kind, "") if each.kind else ""
        default = f" = {_text(each.default)}" if each.default and not star else ""
        default = " = ..." if default.startswith(" = _") else default  # A private constant.
        if each.name not in ("self", "cls"):
            yield f"{star}{each.name}: {_text(each.annotation)}{default}"


def _signature(function: griffe.Function) -> str:
    name, returns = function.name, f" -> {_text(function.returns)}"
    if function.parent and name == "__init__":
        name, returns = function.parent.name, ""
    elif function.parent and function.labels & {"classmethod", "staticmethod"}:
        name = f"{function.parent.name}.{name}"
    is_async = "async" in function.labels
    return f"{'async ' if is_async else ''}{name}({', '.join(_parameters(function))}){returns}"


def _python(source: str) -> str:
    return f"```python\n{source}\n```"


def _doc(thing: griffe.Object) -> str:
    return thing.docstring.value if thing.docstring else ""


def _text(expression: object) -> str:
    """An expression as the source has it. Griffe spells strings with single quotes."""
    return "" if expression is None else re.sub(r"'([^'\"]*)'", r'"\1"', str(expression))
