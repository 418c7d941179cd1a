"""Detectors of files, classes and functions that have grown too big for one job."""

from graveyard.api import Detector

_SETTINGS = "graveyard_architecture.size.settings:SizeSettings"

DETECTORS = (
    Detector(
        name="architecture/god-file",
        summary="A large, complex file that does several unrelated jobs.",
        why="Every change has to go through it, and no part can be read or tested alone.",
        fix="Move one group of related definitions into a file of its own.",
        run="graveyard_architecture.size.god_files:detect",
        needs=("git",),
        supports=("REFACTOR",),
        settings=_SETTINGS,
        table="size",
    ),
    Detector(
        name="architecture/god-class",
        summary="A class whose many methods do several unrelated jobs.",
        why="All of those jobs share its state, so a change to one can break any other.",
        fix="Move one group of related methods, with their fields, into a class of its own.",
        run="graveyard_architecture.size.god_classes:detect",
        needs=("git",),
        supports=("REFACTOR",),
        settings=_SETTINGS,
        table="size",
    ),
    Detector(
        name="architecture/giant-function",
        summary="A function of hundreds of lines, with dozens of decisions.",
        why="It has more paths than anyone can follow or test.",
        fix="Move its deepest branches into functions of their own.",
        run="graveyard_architecture.size.giant_functions:detect",
        needs=("git",),
        confidence="high",
        supports=("REFACTOR",),
        settings=_SETTINGS,
        table="size",
    ),
)
