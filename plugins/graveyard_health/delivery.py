"""The files that test, deploy, release and license a project."""

import re
from collections.abc import Sequence

from graveyard.api import Project

_CI = re.compile(
    r"""(?: \.(?:github|gitea|forgejo)/workflows/[^/]+\.ya?ml
      | \.(?:gitlab-ci|travis|drone|cirrus|woodpecker|build)\.ya?ml
      | \.(?:circleci|buildkite|woodpecker|semaphore|builds)/[^/]+\.ya?ml
      | \.?(?:appveyor|azure-pipelines|bitbucket-pipelines|cloudbuild|codemagic|bitrise)\.ya?ml
      | (?:.*/)?Jenkinsfile )""",
    re.VERBOSE,
)
_DEPLOY = re.compile(
    r"""(?:^|/)(?: (?:Docker|Container)file(?:\.[\w-]+)? | [\w-]+\.[Dd]ockerfile | Procfile
      | (?:docker-)?compose(?:[.-][\w.-]+)?\.ya?ml
      | (?:vercel|now|firebase|railway|cdk|staticwebapp\.config)\.json
      | (?:netlify|fly|railway|nixpacks|wrangler|Shuttle|samconfig)\.toml | wrangler\.jsonc?
      | (?:render|serverless|heroku|amplify|Chart|kustomization|skaffold|Pulumi)\.ya?ml
      | config/deploy\.(?:rb|yml) | deploy\.(?:sh|ps1) | main\.tf | [\w-]+\.service
      | (?:k8s|kubernetes)/[^/]+\.ya?ml )\Z | ^app\.yaml\Z""",
    re.VERBOSE,
)
_RELEASE = re.compile(
    r"""(?:^|/)(?: \.?goreleaser\.ya?ml | \.releaserc(?:\.\w+)? | \.release-it\.\w+
      | release-please-config\.json | \.changeset/config\.json | dist-workspace\.toml
      | electron-builder\.\w+ | snapcraft\.yaml | PKGBUILD | debian/control | Fastfile
      | (?:Formula|Casks)/[^/]+\.rb | [^/]+\.(?:iss|nsi|wxs|nuspec|rockspec) )\Z
      # Further down, a podspec is how Flutter and React Native link their own parts.
      | ^[^/]+\.podspec\Z""",
    re.VERBOSE,
)
_DEPLOY_STEP = re.compile(
    r"/deploy-pages|actions?-gh-pages|gh-pages -|git push .{,200}gh-pages|pages-deploy"
    r"|wrangler-action|action-hosting-deploy|webapps-deploy|provider: *(?:pages|heroku|firebase)"
    r"|vercel-action|heroku-deploy|vercel .{0,40}--prod|kubectl apply"
    r"|(?:fly|flyctl|netlify|firebase|wrangler|serverless|gcloud \w+) deploy"
)
_RELEASE_STEP = re.compile(
    r"(?:npm|yarn|pnpm|cargo|poetry|uv|hatch|flit|vsce|pub|jsr) publish|pypi-publish|twine upload"
    r"|gem push|nuget push|goreleaser|gh release (?:create|upload)|gh-release|create-release"
    r"|release-action|upload-release|semantic-release|release-please|changesets/action"
)
_NO_SETTING = re.compile(r'(?m)^[ \t]*(?:#|//).*|"\$schema": ?"[^"\n]*"')
_LICENCE = re.compile(r"(?:\w+-)?(?:(?:un)?licen[cs]e|copying)(?:-[\w.]+)?(?:\.(?:md|txt|rst))?")


def ci_files(paths: Sequence[str]) -> tuple[str, ...]:
    """Pipelines, where their services look for them."""
    return tuple(filter(_CI.fullmatch, paths))


def deploy_files(project: Project, paths: Sequence[str]) -> tuple[str, ...]:
    """Hosting configuration, and pipelines that deploy."""
    named = (path for path in filter(_DEPLOY.search, paths) if not _sets_nothing(project, path))
    return (*named, *_pipelines_with(_DEPLOY_STEP, project, paths))


def release_files(project: Project, paths: Sequence[str]) -> tuple[str, ...]:
    """Installers and publishing configuration, and pipelines that publish."""
    return (*filter(_RELEASE.search, paths), *_pipelines_with(_RELEASE_STEP, project, paths))


def license_file(project: Project) -> str | None:
    """The licence in the root. One further down is usually somebody else's."""
    in_root = (path for path in project.files if "/" not in path)
    return next((path for path in in_root if _LICENCE.fullmatch(path.lower())), None)


def _sets_nothing(project: Project, path: str) -> bool:
    text = project.read(path) if path.endswith((".json", ".jsonc", ".toml")) else None
    if text is not None and path.endswith("firebase.json"):  # An app keeps its ids there too.
        return '"hosting"' not in text and '"functions"' not in text
    return text is not None and not _NO_SETTING.sub("", text).strip("{}, \t\r\n")


def _pipelines_with(step: re.Pattern[str], project: Project, paths: Sequence[str]) -> list[str]:
    texts = {path: _NO_SETTING.sub("", project.read(path) or "") for path in ci_files(paths)}
    return [path for path, text in texts.items() if step.search(text)]
