"""Code written for a released `graveyard.api` or `graveyard.testing` still runs."""

import ast
import inspect
from itertools import pairwise
from pathlib import Path

import pytest

import graveyard
from graveyard import api, testing
from tests.formats.signatures import describe, is_compatible


@pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("api-*")), ids=lambda folder: folder.name
)
def test_every_released_name_and_member_takes_the_same_calls(release):
    lines = [line.split() for line in (release / "api.txt").read_text().splitlines()]
    assert ["graveyard.api.Host"] in lines
    now = describe()
    broken = [name for name, *old in lines if name not in now or not is_compatible(old, now[name])]
    assert broken == []


@pytest.mark.parametrize(
    ("new", "is_fine"),
    [
        ("a b= :c= :d=", True),
        ("a= b= c=", True),
        ("b= a :c=", False),
        ("a b :c=", False),
        ("a :b= :c=", False),
        ("a b=", False),
        ("a b= :c= :d", False),
    ],
)
def test_only_a_change_that_breaks_no_call_is_compatible(new, is_fine):
    assert is_compatible(["a", "b=", ":c="], new.split()) is is_fine


def documented_constants():
    """The names that are assigned with a string on the next line, as documentation tools read."""
    for file in (Path(graveyard.__file__).parent / "model").rglob("*.py"):
        for first, second in pairwise(ast.parse(file.read_text("utf-8")).body):
            if isinstance(first, ast.Assign | ast.AnnAssign) and isinstance(second, ast.Expr):
                yield ast.unparse(
                    first.targets[0] if isinstance(first, ast.Assign) else first.target
                )


def undocumented(name, value):
    # Dataclasses and named tuples make up a docstring from their fields.
    if not value.__doc__ or value.__doc__.startswith(f"{name.rpartition('.')[2]}("):
        yield name
    for key, member in vars(value).items() if inspect.isclass(value) else ():
        is_code = inspect.isfunction(member) or inspect.isclass(member)
        is_wrapped = isinstance(member, property | classmethod | staticmethod)
        if (is_code or is_wrapped) and not key.startswith("_"):
            yield from undocumented(f"{name}.{key}", member)


def test_every_public_name_is_documented():
    constants, missing = set(documented_constants()), []
    for module in (api, testing):
        for name in set(module.__all__) - constants:
            value = inspect.unwrap(getattr(module, name))
            is_code = inspect.isfunction(value) or inspect.isclass(value)
            missing += undocumented(name, value) if is_code else [name]
    assert missing == []
