"""The `Host` that commands, tools and engines are handed."""

import os
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from graveyard import __version__
from graveyard.model.base import Confidence, Problem
from graveyard.model.component import Component, Ref, load
from graveyard.model.disk import data_folder, real_path
from graveyard.model.engine import EngineResult
from graveyard.model.errors import GraveyardError, UsageError
from graveyard.model.evidence import EvidenceReport, Pin, PinnedRepo
from graveyard.model.host import ComponentT, SettingsT
from graveyard.model.project import UnmaskedFile
from graveyard.model.provider import ModelClient
from graveyard.model.run import Run
from graveyard.model.specs import Fusion, Provider, Reporter
from graveyard.model.text import decode_text
from graveyard.model.verdict import Completeness, RepoFindings, Verdict
from graveyard.pipeline.pinning import list_pins, set_pin
from graveyard.pipeline.s1_repos.checkout import git_at
from graveyard.pipeline.s1_repos.choosing import Selection
from graveyard.pipeline.s3_facts.opening import open_project
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s6_context.lookups import Lookups
from graveyard.pipeline.s7_verdicts.completeness import CEILING, completeness
from graveyard.pipeline.s7_verdicts.judge import RULES_ENGINE
from graveyard.pipeline.s7_verdicts.pins import with_pins
from graveyard.pipeline.s8_engine.asking import EngineRequest, ask_engine
from graveyard.pipeline.s8_engine.choice import choose_engine
from graveyard.pipeline.s8_engine.reconciling import reconcile
from graveyard.pipeline.s9_reports.writing import save_run, write_report
from graveyard.pipeline.scan import Scan
from graveyard.pipeline.shared.citations import Citable, CitationChecker
from graveyard.pipeline.shared.toolkit import Setup, Toolkit
from graveyard.pipeline.shared.workers import Workers
from graveyard.registry.config import Config, default_home, environment
from graveyard.registry.plugins import Registry, load_registry
from graveyard.repo.discovery import discover
from graveyard.repo.git import show_path
from graveyard.repo.originals import open_originals
from graveyard.repo.tracked import tracked_paths
from graveyard.store.archived import mark_archived
from graveyard.store.pins import PinStore
from graveyard.store.runs import RunStore

_MOST_DEFAULT_JOBS = 8


@dataclass(frozen=True)
class Options:
    """What flags say. With 0 jobs, everything runs in this process."""

    home: Path | None = None
    config: Path | None = None
    disabled_plugins: Sequence[str] = ()
    rules: Sequence[Path] = ()
    output_dir: Path | None = None
    jobs: int | None = None
    fusion: str | None = None
    use_cache: bool = True
    may_fork: bool = False
    """Only the `graveyard` command says so: another program's process is not ours to copy."""


class Graveyard:
    """See `graveyard.api.Host` for what each method promises."""

    version = __version__

    def __init__(self, options: Options) -> None:
        self.options = options
        self.home = real_path(options.home) if options.home else default_home()
        self.cache_folder = self.home / "cache"
        self.pin_store = PinStore(self.home)
        self.store = RunStore(real_path(options.output_dir or self.home), self.home)

    def with_options(self, **changes: Any) -> "Graveyard":
        """A host with more flags. One that is None or empty was not given."""
        given = {name: value for name, value in changes.items() if value not in (None, (), [])}
        return Graveyard(replace(self.options, **given)) if given else self

    @property
    def config_path(self) -> Path:
        named = self.options.config or environment("GRAVEYARD_CONFIG")
        return real_path(named) if named else self.home / "config.toml"

    @cached_property
    def config(self) -> Config:
        return Config.read(self.config_path, required=self.config_path != self.home / "config.toml")

    @cached_property
    def registry(self) -> Registry:
        disabled = {*self.config.host.disable_plugins, *self.options.disabled_plugins}
        registry = load_registry(disabled)
        self.config.check(registry)
        return registry

    @cached_property
    def toolkit(self) -> Toolkit:
        packs = [*map(self.config.locate, self.config.host.rule_packs), *self.options.rules]
        setup = Setup(
            config=self.config,
            disabled_plugins=tuple(p.name for p in self.registry.plugins if p.status != "ok"),
            rule_packs=tuple(dict.fromkeys(map(real_path, packs))),
            cache_folder=self.cache_folder if self.options.use_cache else None,
            may_fork=self.options.may_fork,
        )
        return Toolkit(setup, self.registry)

    @property
    def jobs(self) -> int:
        if self.options.jobs is not None:
            return self.options.jobs
        return self.config.host.jobs or min(os.cpu_count() or 1, _MOST_DEFAULT_JOBS)

    @property
    def fusion(self) -> Fusion:
        return self.registry.get(Fusion, self.options.fusion or self.config.host.fusion)

    def workers(self) -> Workers:
        """Enter them before starting any thread, so that they can be forked."""
        return Workers(self.toolkit, self.jobs)

    def discover(self, path: Path) -> Sequence[Path]:
        return discover(real_path(path)).repos

    def tracked(self, path: Path) -> Set[str]:
        return tracked_paths(git_at(self.toolkit, real_path(path)))

    def mark_archived(self, path: Path) -> None:
        mark_archived(self.home, show_path(real_path(path)))

    @contextmanager
    def open(self, path: Path, commit: str | None = None) -> Iterator[LoadedProject]:
        path = real_path(path)
        if not os.access(path, os.R_OK):
            raise GraveyardError(f"{show_path(path)} does not exist or cannot be read.")
        with self.workers() as workers, open_project(workers, path, commit) as project:
            yield project

    def originals(
        self, path: Path, commit: str
    ) -> AbstractContextManager[Mapping[str, UnmaskedFile]]:
        return open_originals(git_at(self.toolkit, real_path(path)), commit, self.mask)

    def _collected(self, path: Path) -> Scan:
        scan = Scan(self.toolkit, real_path(path), Selection())
        with self.workers() as workers:
            scan.collect(workers)
        return scan

    def evidence(self, path: Path) -> EvidenceReport:
        return self._collected(path).evidence()

    def scan(self, path: Path, as_of: date | None = None, engine: str | None = None) -> Run:
        request = EngineRequest(choose_engine(self.registry, engine, RULES_ENGINE))
        run, result = self.judge(self._collected(path), as_of, request)
        if result.aborted is None:
            return run
        # Raising would lose the verdicts that were already paid for.
        stop = Problem(stage="engine", source=request.choice.name, message=result.aborted)
        problems = (*run.report.problems, stop)
        return replace(run, report=run.report.model_copy(update={"problems": problems}))

    def judge(
        self,
        scan: Scan,
        as_of: date | None,
        engine: EngineRequest,
        *,
        verify: bool = True,
        lookups: Lookups | None = None,
    ) -> tuple[Run, EngineResult]:
        """From the evidence to the final verdicts: the rules, the owner's pins, and the engine."""
        run = scan.judge(self.fusion, as_of, verify=verify, lookups=lookups)
        run = with_pins(run, self.pin_store)
        return ask_engine(self.toolkit, self, run, scan.repos, engine, verify=verify)

    def completeness(self, findings: RepoFindings) -> tuple[Completeness, Confidence]:
        level = completeness(findings)
        return level, CEILING[level]

    def check(self, verdict: Verdict) -> Verdict:
        git = git_at(self.toolkit, real_path(verdict.path))
        with CitationChecker(git, Citable(), verdict.github) as checker:
            return checker.check(verdict, verdict.commit)

    def reconcile(self, verdict: Verdict, offline: Run) -> Verdict:
        return reconcile(verdict, offline)

    def render(self, run: Run, reporter: str) -> str:
        spec = self.registry.get(Reporter, reporter)
        return self.write(spec, spec.run, run)

    def write(self, spec: Reporter, writer: Ref, subject: object) -> str:
        """What one of a reporter's functions makes of a run or a check."""
        return write_report(self.toolkit, spec, writer, subject)

    def save(self, run: Run, root: Path | None = None) -> Run:
        store = RunStore(real_path(root), self.home) if root else self.store
        return save_run(self.toolkit, store, run)

    def runs(self) -> Sequence[str]:
        return self.store.ids()

    def run(self, run_id: str = "latest") -> Run:
        return with_pins(self.store.load(run_id), self.pin_store)

    def last_verdict(self, repo: str) -> tuple[Run, Verdict] | None:
        for run in self.store.readable():
            if verdict := find_verdict(run, repo):
                pinned = with_pins(run, self.pin_store)
                return pinned, pinned.report.verdicts[run.report.verdicts.index(verdict)]
        return None

    def pins(self) -> Sequence[PinnedRepo]:
        with self.workers() as workers:
            return list_pins(workers, self.pin_store, next(self.store.readable(), None))

    def pin(self, path: Path, pin: Pin | None) -> PinnedRepo | None:
        with self.workers() as workers:
            return set_pin(workers, self.pin_store, real_path(path), pin)

    def provider(self, name: str, **overrides: object) -> ModelClient:
        spec = self.registry.get(Provider, name)
        settings = self.config.settings(spec, **overrides)
        return cast("ModelClient", load(spec.run)(*([] if settings is None else [settings])))

    def prompt(self, name: str) -> str:
        for folder in (self.home / "prompts", data_folder("prompts")):
            file = folder / f"{name}.md"
            if os.path.exists(file):
                with suppress(OSError):
                    if text := decode_text(file.read_bytes()):
                        return text
                raise UsageError(f"The prompt {file} is empty or unreadable. Mend or delete it.")
        raise GraveyardError(f"There is no prompt '{name}'.")

    def components(self, kind: type[ComponentT]) -> Sequence[ComponentT]:
        return self.registry.components(kind)

    def settings(self, model: type[SettingsT]) -> SettingsT:
        # Only the model's own plugin can have declared it, so no other's settings are imported.
        package = model.__module__.partition(".")[0]
        plugins = [p for p in self.registry.plugins if p.module.partition(".")[0] == package]
        specs: list[Component] = [spec for plugin in plugins for spec in plugin.components]
        for spec in specs:
            if spec.settings and load(spec.settings) is model:
                return cast("SettingsT", self.config.settings(spec))
        raise TypeError(f"no component declares settings={model.__name__}")

    def mask(self, text: str) -> str:
        return self.toolkit.mask(text)


def find_verdict(run: Run, repo: str) -> Verdict | None:
    """By id or path, else by a name that only one repository has."""
    path, verdicts = show_path(real_path(repo)), run.report.verdicts
    matches = (
        [each for each in verdicts if repo == each.id or path == each.path]
        or [each for each in verdicts if repo == each.repo]
        or [each for each in verdicts if repo.casefold() == each.repo.casefold()]
    )
    if len(matches) > 1:
        paths = ", ".join(each.path for each in matches)
        raise UsageError(f"Several repositories are called '{repo}'. Give its path: {paths}.")
    return next(iter(matches), None)
