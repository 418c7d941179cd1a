"""The layouts of repositories that are kept rather than shipped."""

import re
from collections.abc import Sequence

from graveyard.api import Citation, FastPattern, Project, TreeFile, listing, plural
from graveyard_category.facts import Trace
from graveyard_category.files import cite_offset

# What lives in a home folder, and never in a project. Managers drop or spell out the dot.
_HOME_FILE = re.compile(
    r"""(?:^|/)(?: (?:\.|_|dot[_-])?(?:(?:ba|z|k)shrc|g?vimrc|ideavimrc|bash_(?:profile|aliases)
        |zshenv|zprofile|tmux\.conf|gitconfig|inputrc|xinitrc|Xresources|spacemacs|p10k\.zsh
        |wezterm\.lua|bspwmrc|sxhkdrc|screenrc|muttrc|skhdrc|yabairc)(?:\.symlink|\.tmpl)?
      | \.emacs | \.chezmoi\w+(?:\.\w+)* | (?:early-)?init\.el | (?:hardware-)?configuration\.nix
      | home\.nix | config\.(?:fish|nu|rasi) | (?:alacritty|starship|aerospace)\.(?:toml|ya?ml)
      | (?:kitty|hyprland|picom|mpv)(?:_\w+)?\.conf | (?:i3|sway|polybar|waybar|ghostty)/config\w*
      | xmonad\.hs | karabiner\.json | nvim/init\.(?:lua|vim) | lazy-lock\.json )$
      | ^init\.vim$""",
    re.VERBOSE,
)
_NOT_A_HOME = re.compile(r"(?i)(?:^|/)(?:\.devcontainer|docker\w*|examples?|tests?|templates?)/")
_OF_A_PROJECT = re.compile(
    r"(?i)(?:^|/)(?:\.|readme|claude|agents|changelog|todo|roadmap|plan|design|spec|prd)"
)
_POST = re.compile(r"(?:^|/)(?:_posts|content/(?:posts?|blog|articles?|notes)|posts)/.+\.\w+$")
_VAULT = re.compile(r"(?:[^/]+/)?(?:\.obsidian/app\.json|logseq/config\.edn)$")
_CV = re.compile(
    r"(?i)^(?:[\w-]*[_-])?(?:cv|resume|curriculum\w*)(?:[_-]\w+)?\.(?:tex|typ|md|json)$"
)
_MOST_SCRIPTS = 50
_GAME_SCENE = (".unity", ".tscn", ".umap")
_SETS_UP = FastPattern(
    r"\b(pacstrap|arch-chroot|genfstab|locale-gen|chsh|defaults write|gsettings set"
    r"|brew (?:install|cask|bundle|tap)|(?:pacman|yay|paru) -S|(?:apt(?:-get)?|dnf|snap|flatpak"
    r"|choco|winget|scoop) (?:-y )?install|add-apt-repository|git config --global|xcode-select"
    r"|timedatectl|grub-install|useradd|stow)\b"
)


def dotfiles(project: Project) -> Trace | None:
    """The settings of shells, editors and desktops."""
    files = project.files
    paths = [path for path, file in files.items() if file.role != "vendored"]
    found = [path for path in paths if _HOME_FILE.search(path) and not _NOT_A_HOME.search(path)]
    if start := _editors_start(project, paths):
        text = f"it is laid out as an editor's configuration, which starts at {start}"
        return Trace(text=text, citation=project.cite(start))
    if not found:
        return None
    names = list(dict.fromkeys(path.rpartition("/")[2] for path in found))
    return Trace(
        text=f"it holds the settings of a home folder ({listing(names, 2)})",
        citation=project.cite(found[0]),
        share=round(min(1, len(found) / min(3, len(paths) / 10 + 1)), 2),
    )


def _editors_start(project: Project, paths: Sequence[str]) -> str | None:
    """An editor's plugin has such files too, but only its configuration starts from the root."""
    if "init.el" in paths:
        return "init.el"
    modules = [path for path in paths if path.startswith("lua/")]
    if "init.lua" not in paths or len(modules) == 1:  # Then it only tries that plugin out.
        return None
    is_vim = any("vim." in (project.read(path) or "") for path in ("init.lua", *modules[:9]))
    return "init.lua" if is_vim else None


def machine_setup(project: Project) -> Trace | None:
    """Shell scripts, and little else, that install programs and change a system's settings."""
    scripts = [file for file in project.own_files if file.language in ("Shell", "PowerShell")]
    if 3 * len(scripts) < 2 * len(project.own_files):
        return None
    uses: dict[str, Citation] = {}
    for file in scripts[:_MOST_SCRIPTS]:
        text = project.read(file.path) or ""
        for found in _SETS_UP.finditer(text):
            if found[1] not in uses:
                uses[found[1]] = cite_offset(project, file.path, text, found.start())
    if not uses:
        return None
    return Trace(
        text=f"its scripts set up a machine, with {listing([f'`{each}`' for each in uses], 2)}",
        citation=next(iter(uses.values())),
        share=min(1, len(uses) / 4),
    )


def writing(project: Project, files: Sequence[TreeFile]) -> Trace | None:
    """Documents or data, with next to no code."""
    kept = [
        file
        for file in files
        if file.role in ("docs", "data")
        if file.reason != "configuration" and not _OF_A_PROJECT.search(file.path)
    ]
    code = sum(file.size for file in project.own_files)
    size = sum(file.size for file in kept)
    has_scaffold = any(
        file.role == "scaffold" or file.path.endswith(_GAME_SCENE)
        for file in project.files.values()
    )
    intent = project.facts.intent
    is_planned = intent and (intent.roadmap or intent.declared("unfinished"))
    if len(kept) < 3 or has_scaffold or is_planned or code > min(size / 10, 4_000):
        return None
    largest = max(kept, key=lambda file: file.size)
    return Trace(
        text=f"it is mostly files that are not source code, such as {largest.path}",
        citation=project.cite(largest.path),
    )


def site(project: Project, files: Sequence[TreeFile]) -> Trace | None:
    """A blog's posts, a vault of notes, or a CV."""
    if cv := next(filter(_CV.match, project.files), None):
        return Trace(text=f"it holds a CV, {cv}", citation=project.cite(cv))
    if vault := next((path for path in project.files if _VAULT.match(path)), None):
        notes = sum(file.role == "docs" for file in files)
        text = f"it is a vault of {plural(notes, 'note')}"
        share = notes / (notes + len(project.own_files) + 1)
        return Trace(text=text, citation=project.cite(vault), share=round(share, 2))
    posts = [file for file in files if file.role == "docs" and _POST.search(file.path)]
    if len(posts) < 2:
        return None
    written = sum(file.lines for file in posts)
    code = sum(outline.code_lines for outline in project.outlines.values())
    return Trace(
        text=f"it holds blog posts, such as {posts[0].path}",
        citation=project.cite(posts[0].path),
        share=round(written / (written + code + 1), 2),
    )
