"""The one import for plugin authors: models, specs and protocols."""

# ruff: noqa: F401, F403
# mypy: implicit-reexport

from graveyard.model.base import (
    VERDICTS,
    Citation,
    Confidence,
    FromEnv,
    Model,
    Problem,
    Role,
    Settings,
    Severity,
    VerdictName,
)
from graveyard.model.changes import *
from graveyard.model.code import *
from graveyard.model.component import Component, hookimpl, load
from graveyard.model.disk import data_folder, write_atomically
from graveyard.model.engine import EngineJob, EngineResult
from graveyard.model.errors import AbortRun, GraveyardError, UsageError, did_you_mean
from graveyard.model.evidence import *
from graveyard.model.facts.architecture import *
from graveyard.model.facts.bundle import Facts
from graveyard.model.facts.git import GitFacts
from graveyard.model.facts.health import *
from graveyard.model.facts.intent import *
from graveyard.model.history import Change, Commit, History
from graveyard.model.host import Host
from graveyard.model.language import *
from graveyard.model.project import Project, Secret, TreeFile
from graveyard.model.provider import *
from graveyard.model.run import Audit, Provenance, Run, ScanReport, Usage
from graveyard.model.smell import Bearing, Hit, Smell
from graveyard.model.specs import *
from graveyard.model.text import ago, decode_text, listing, plural, printable, quote
from graveyard.model.verdict import *
