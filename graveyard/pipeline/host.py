"""The `Host` that commands, tools and engines are handed."""

import os
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast

from graveyard import __version__
from graveyard.model.base import Confidence
from graveyard.model.component import Component, Ref, load
from graveyard.model.disk import data_folder, real_path
from graveyard.model.errors import GraveyardError, UsageError
from graveyard.model.evidence import EvidenceReport, Pin, PinnedRepo
from graveyard.model.host import ComponentT, SettingsT
from graveyard.model.project import UnmaskedFile
from graveyard.model.provider import ModelClient
from graveyard.model.run import Run
from graveyard.model.specs import Fusion, Provider, Reporter
from graveyard.model.text import decode_text
from graveyard.model.verdict import Completeness, RepoFindings, Verdict
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s5_evidence.collector import Collector
from graveyard.pipeline.s7_verdicts.completeness import CEILING, completeness
from graveyard.pipeline.s7_verdicts.pins import list_pins, set_pin, with_pins
from graveyard.pipeline.s8_engine.engines import reconcile
from graveyard.pipeline.scan import Scan, Selection
from graveyard.pipeline.shared.citations import Citable, CitationChecker
from graveyard.pipeline.shared.guard import Guard, Step, within
from graveyard.pipeline.shared.toolkit import Setup, Toolkit
from graveyard.registry.config import Config, default_home, environment
from graveyard.registry.plugins import Registry
from graveyard.repo.discovery import discover
from graveyard.repo.git import Git, show_path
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
        registry = Registry({*self.config.host.disable_plugins, *self.options.disabled_plugins})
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

    def discover(self, path: Path) -> Sequence[Path]:
        return discover(real_path(path)).repos

    def tracked(self, path: Path) -> Set[str]:
        return tracked_paths(self._git(real_path(path)))

    def mark_archived(self, path: Path) -> None:
        mark_archived(self.home, show_path(real_path(path)))

    def _git(self, path: Path) -> Git:
        with Collector(self.toolkit, 0) as collector:
            return collector.git(path)

    @contextmanager
    def open(self, path: Path, commit: str | None = None) -> Iterator[LoadedProject]:
        path = real_path(path)
        if not os.access(path, os.R_OK):
            raise GraveyardError(f"{show_path(path)} does not exist or cannot be read.")
        with Collector(self.toolkit, min(self.jobs, 1)) as c, c.open(path, commit) as project:
            yield project

    def originals(
        self, path: Path, commit: str
    ) -> AbstractContextManager[Mapping[str, UnmaskedFile]]:
        with Collector(self.toolkit, 0) as collector:
            return open_originals(collector.git(real_path(path)), commit, self.mask)

    def _collected(self, path: Path) -> Scan:
        scan = Scan(self.toolkit, real_path(path), Selection())
        scan.collect(self.jobs)
        return scan

    def evidence(self, path: Path) -> EvidenceReport:
        return self._collected(path).evidence()

    def scan(self, path: Path, as_of: date | None = None) -> Run:
        return with_pins(self._collected(path).judge(self.fusion, as_of), self.pin_store)

    def completeness(self, findings: RepoFindings) -> tuple[Completeness, Confidence]:
        level = completeness(findings)
        return level, CEILING[level]

    def check(self, verdict: Verdict) -> Verdict:
        git = self._git(real_path(verdict.path))
        with CitationChecker(git, Citable(), verdict.github) as checker:
            return checker.check(verdict, verdict.commit)

    def reconcile(self, verdict: Verdict, offline: Run) -> Verdict:
        return reconcile(verdict, offline)

    def render(self, run: Run, reporter: str) -> str:
        spec = self.registry.get(Reporter, reporter)
        return self.write(spec, spec.run, run)

    def write(self, spec: Reporter, writer: Ref, subject: object) -> str:
        """What one of a reporter's functions makes of a run or a check."""
        text = within(
            self.toolkit.limits.plugin_seconds, lambda: self.toolkit.call(spec, writer, subject)
        )
        if not isinstance(text, str):
            raise TypeError(f"a reporter must return text, not {type(text).__name__}")
        return text

    def save(self, run: Run, root: Path | None = None) -> Run:
        store = RunStore(real_path(root), self.home) if root else self.store
        run = store.with_changes(run)
        guard = Guard(self.toolkit)
        reports: dict[str, str] = {}
        for spec in self.components(Reporter):
            if spec.in_every_run:
                step = Step("report", spec.name)
                text = guard.attempt(step, partial(self.render, run, spec.name), spec)
                reports |= {} if text is None else {Path(spec.filename).name: text}
        problems = (*run.report.problems, *guard.problems)
        run = replace(run, report=run.report.model_copy(update={"problems": problems}))
        return store.save(run, reports)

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
        with Collector(self.toolkit, self.jobs) as collector:
            return list_pins(collector, self.pin_store, next(self.store.readable(), None))

    def pin(self, path: Path, pin: Pin | None) -> PinnedRepo | None:
        with Collector(self.toolkit, min(self.jobs, 1)) as collector:
            return set_pin(collector, self.pin_store, real_path(path), pin)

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
