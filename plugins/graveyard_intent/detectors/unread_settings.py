"""A sample environment file of which much does nothing."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import Hit, Project, is_archive_or_exercise, listing

_SAMPLE = re.compile(r"(?:[^/]+/)?\.?env(?:\.\w+)?\.(?:example|sample|template)")
_SETTING = re.compile(r"(?m)^(?:export )?([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)=")
# Libraries, tools and images look for these themselves.
_READ_BY_OTHERS = re.compile(
    r"(?:NODE|NEXTAUTH|AUTH|BETTER_AUTH|CLERK|NEXT_PUBLIC_CLERK|AWS|AZURE|GOOGLE|GEMINI"
    r"|OPENAI|ANTHROPIC|LANG(?:CHAIN|SMITH|FUSE)|SENTRY|OTEL|POSTGRES|MYSQL|MONGO_INITDB|FLASK"
    r"|RAILS|SPRING|NUXT|HF|UPSTASH|KV|BLOB|VERCEL|DOCKER|COMPOSE|ASPNETCORE|RUST"
    r"|UPLOADTHING|KINDE|AUTH0|DATABASE)_"
)
# With these, a program reads variables whose whole names it never writes.
_COMPUTES_NAMES = re.compile(
    r"ENVPREFIX|AUTOMATICENV|ENVCONFIG|ADDENVIRONMENTVARIABLES|LARAVEL|NESTEDDELIMITER"
    r"|CONFIG::ENVIRONMENT"
)
_PROSE = re.compile(
    r"(?i)\.(?:mdx?|mdc|txt|rst|lock|example|sample|template)\Z|(?:^|/)\.env|-lock\."
)
_COMPOSE = re.compile(r"compose[^/]*\.ya?ml$")
_FEWEST = 3
_LARGEST_READER = 500_000


def detect(project: Project) -> Iterator[Hit]:
    """At most one hit. A setting or two that outlived their use are not worth a word."""
    samples = [
        path
        for path in filter(_SAMPLE.fullmatch, project.files)
        if not is_archive_or_exercise(path) and not _is_for_an_image(project, path)
    ]
    asked = {path: _SETTING.findall(project.read(path) or "") for path in samples}
    if ".gitmodules" in project.files or not any(len(names) >= _FEWEST for names in asked.values()):
        return
    code = _squashed(project)
    for path, names in asked.items() if code and not _COMPUTES_NAMES.search(code) else ():
        unread = [
            name
            for name in dict.fromkeys(names)
            if name.replace("_", "") not in code and not _READ_BY_OTHERS.match(name)
        ]
        if len(unread) >= max(_FEWEST, len(names) / 3):
            yield _hit(project, path, unread)
            return


def _is_for_an_image(project: Project, sample: str) -> bool:
    """Whether Compose hands the file to a service that is someone else's program."""
    name = re.escape(sample.rpartition("/")[2].rpartition(".")[0])
    handed = re.compile(rf"env_file:[\s\[\"'-]*+(?:\S*/)?{name}(?![\w.])")
    texts = (project.read(path) or "" for path in project.files if _COMPOSE.search(path))
    services = (service for text in texts for service in re.split(r"\n {1,2}[\w-]+:", text))
    return any(handed.search(each) and "build:" not in each for each in services)


def _squashed(project: Project) -> str:
    """Code and settings, so that `smtpHost` and `smtp_host` both read `SMTP_HOST`."""
    texts = (
        project.read(path) or ""
        for path, file in project.files.items()
        if file.role in ("source", "test", "scaffold", "data") and not _PROSE.search(path)
        if file.size < _LARGEST_READER
    )
    return "\n".join(texts).upper().replace("_", "") if project.own_files else ""


def _hit(project: Project, path: str, unread: Sequence[str]) -> Hit:
    return Hit(
        message=f"{path} asks for {listing(unread)}, which nothing reads, "
        "so setting them has no effect.",
        path=path,
        line=(project.read(path) or "").partition(f"{unread[0]}=")[0].count("\n") + 1,
        key="unread",
        details={"names": list(unread)},
    )
