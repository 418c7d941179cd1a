"""The one import for plugin authors: models, specs, protocols and a few small helpers.

Every name here is kept in later releases.
"""

from graveyard.model.archive_folders import is_archive_or_exercise
from graveyard.model.base import (
    VERDICTS,
    Category,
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
from graveyard.model.changes import RunChanges
from graveyard.model.check import CheckReport
from graveyard.model.closure import ImportClosure
from graveyard.model.code import Definition, Import, ImportKind, Outline
from graveyard.model.component import Component, hookimpl, load
from graveyard.model.disk import data_folder, draft_of, real_path, write_atomically
from graveyard.model.engine import EngineJob, EngineResult
from graveyard.model.errors import AbortRun, GraveyardError, UsageError, did_you_mean
from graveyard.model.evidence import (
    Coverage,
    Evidence,
    EvidenceReport,
    OwnFile,
    Pin,
    PinnedRepo,
    Profile,
    UnsavedWork,
)
from graveyard.model.facts.architecture import ArchitectureFacts, ExtractCandidate
from graveyard.model.facts.bundle import Facts
from graveyard.model.facts.git import GitFacts
from graveyard.model.facts.health import HealthFacts
from graveyard.model.facts.intent import IntentFacts
from graveyard.model.fast_pattern import FastPattern
from graveyard.model.github import GitHubFacts
from graveyard.model.groups import VerdictGroup
from graveyard.model.history import Change, Commit, History
from graveyard.model.host import Host
from graveyard.model.ignores import Untracked
from graveyard.model.language import Embedded, Language
from graveyard.model.links import Link, Resolution
from graveyard.model.lookup import LookupJob, LookupResult
from graveyard.model.markdown import escape_markdown
from graveyard.model.parsed_file import ParsedFile
from graveyard.model.project import ImportGraph, Project, Resolver, Secret, TreeFile, UnmaskedFile
from graveyard.model.provider import (
    Completion,
    ModelClient,
    ModelError,
    ModelFailure,
    ModelInfo,
    ModelRequest,
    ModelTier,
    Price,
    Tokens,
    estimate_tokens,
)
from graveyard.model.run import Audit, Provenance, Run, ScanReport, Usage
from graveyard.model.signal import Observation, Signal
from graveyard.model.smell import Bearing, Hit, RuleInfo, Smell
from graveyard.model.specs import (
    Agent,
    Command,
    Detector,
    Engine,
    Extractor,
    Fusion,
    Lookup,
    Provider,
    Reporter,
    RulePack,
    SmellFilter,
    Tool,
    Verifier,
)
from graveyard.model.table import Table, parse_table
from graveyard.model.text import (
    ago,
    decode_text,
    listing,
    plural,
    printable,
    quote,
    shell_word,
)
from graveyard.model.verdict import (
    AgentFindings,
    Case,
    Completeness,
    Decision,
    Finding,
    Reason,
    Relative,
    RepoFindings,
    Scores,
    Verdict,
    Verification,
    VerifyState,
    ramp,
)
from graveyard.model.words import split_words, word_stem

__all__ = [
    "VERDICTS",
    "AbortRun",
    "Agent",
    "AgentFindings",
    "ArchitectureFacts",
    "Audit",
    "Bearing",
    "Case",
    "Category",
    "Change",
    "CheckReport",
    "Citation",
    "Command",
    "Commit",
    "Completeness",
    "Completion",
    "Component",
    "Confidence",
    "Coverage",
    "Decision",
    "Definition",
    "Detector",
    "Embedded",
    "Engine",
    "EngineJob",
    "EngineResult",
    "Evidence",
    "EvidenceReport",
    "ExtractCandidate",
    "Extractor",
    "Facts",
    "FastPattern",
    "Finding",
    "FromEnv",
    "Fusion",
    "GitFacts",
    "GitHubFacts",
    "GraveyardError",
    "HealthFacts",
    "History",
    "Hit",
    "Host",
    "Import",
    "ImportClosure",
    "ImportGraph",
    "ImportKind",
    "IntentFacts",
    "Language",
    "Link",
    "Lookup",
    "LookupJob",
    "LookupResult",
    "Model",
    "ModelClient",
    "ModelError",
    "ModelFailure",
    "ModelInfo",
    "ModelRequest",
    "ModelTier",
    "Observation",
    "Outline",
    "OwnFile",
    "ParsedFile",
    "Pin",
    "PinnedRepo",
    "Price",
    "Problem",
    "Profile",
    "Project",
    "Provenance",
    "Provider",
    "Reason",
    "Relative",
    "RepoFindings",
    "Reporter",
    "Resolution",
    "Resolver",
    "Role",
    "RuleInfo",
    "RulePack",
    "Run",
    "RunChanges",
    "ScanReport",
    "Scores",
    "Secret",
    "Settings",
    "Severity",
    "Signal",
    "Smell",
    "SmellFilter",
    "Table",
    "Tokens",
    "Tool",
    "TreeFile",
    "UnmaskedFile",
    "UnsavedWork",
    "Untracked",
    "Usage",
    "UsageError",
    "Verdict",
    "VerdictGroup",
    "VerdictName",
    "Verification",
    "Verifier",
    "VerifyState",
    "ago",
    "data_folder",
    "decode_text",
    "did_you_mean",
    "draft_of",
    "escape_markdown",
    "estimate_tokens",
    "hookimpl",
    "is_archive_or_exercise",
    "listing",
    "load",
    "parse_table",
    "plural",
    "printable",
    "quote",
    "ramp",
    "real_path",
    "shell_word",
    "split_words",
    "word_stem",
    "write_atomically",
]
