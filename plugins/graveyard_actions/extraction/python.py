"""What Python code needs around it: its packages' `__init__.py`, and its requirements."""

from collections.abc import Iterator

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from graveyard_actions.extraction.bundle import Bundle, folders_above, joined
from graveyard_actions.page import literal


def package(bundle: Bundle) -> None:
    """Add the files, and record the packages."""
    _add_surroundings(bundle)
    _add_requirements(bundle)
    if set(bundle.paths("test")) & set(bundle.code("pypi")):
        roots = " ".join(f'"{root}"' if " " in root else root for root in _roots(bundle))
        bundle.write("pytest.ini", f"[pytest]\npythonpath = {roots}\n")
        bundle.test_commands.append("python -m pytest")


def _add_surroundings(bundle: Bundle) -> None:
    """Files that are loaded unasked. One that would bring the rest of the source stays behind."""
    project, seen = bundle.project, set[str]()
    while pending := [path for path in bundle.code("pypi") if path not in seen]:
        seen.update(pending)
        for path, other in ((p, each) for p in pending for each in _loaded_with(bundle, p)):
            if other in bundle.files or other not in project.files:
                continue
            if bundle.closure.fits(other, bundle.files):
                is_test = project.files[path].role == "test"
                bundle.copy(
                    sorted(bundle.closure.reach([other])), "helper" if is_test else "needed"
                )
            elif other.endswith("__init__.py"):
                bundle.write(other, "")
                bundle.ties.append(f"{literal(other)} is empty here: it imported other modules.")
            else:
                bundle.ties.append(f"{literal(other)} was left out: it imports other modules.")


def _loaded_with(bundle: Bundle, path: str) -> Iterator[str]:
    for folder in folders_above(path):
        if folder:
            yield joined(folder, "__init__.py")
        if bundle.project.files[path].role == "test":
            yield joined(folder, "conftest.py")


def _add_requirements(bundle: Bundle) -> None:
    declared = dict(_declared(bundle))
    lines: dict[str, bool] = {}
    for link in bundle.links(bundle.code("pypi")):
        if link.status != "external" or not link.package:
            continue
        name = canonicalize_name(link.package)
        builds = (each for each in (name, f"{name}-binary", f"{name}-headless") if each in declared)
        if (found := next(builds, None)) is None and link.expected:
            # Installing a guessed name could install a stranger's code.
            module = literal(link.package)
            bundle.ties.append(f"No package that the source declares is known to supply {module}.")
        else:
            is_dev = bundle.needs_package("pypi", found or name, [link.path])
            lines[declared.get(found or name, name)] = is_dev
    for file, is_dev in (("requirements.txt", False), ("requirements-dev.txt", True)):
        if chosen := sorted(line for line in lines if lines[line] == is_dev):
            bundle.write(file, "".join(f"{line}\n" for line in chosen))


def _declared(bundle: Bundle) -> Iterator[tuple[str, str]]:
    """Each declared package with its requirement. A later one says more than an earlier one."""
    dependencies = [each for each in bundle.health.dependencies if each.ecosystem == "pypi"]
    names = {canonicalize_name(each.name) for each in dependencies}
    yield from ((name, name) for name in names)
    for path in sorted({each.manifest for each in dependencies}, key=len, reverse=True):
        lines = [
            line.partition(" #")[0].strip(" \t,\\\"'") for line in bundle.text(path).split("\n")
        ]
        for line in bundle.table(path, "toml").strings if path.endswith(".toml") else lines:
            try:
                requirement = Requirement(line)
            except InvalidRequirement:
                continue
            name = canonicalize_name(requirement.name)
            if name in names and (requirement.specifier or requirement.url or requirement.extras):
                yield name, str(requirement)


def _roots(bundle: Bundle) -> list[str]:
    """The folders from which the absolute imports start."""
    roots = {""}
    for link in bundle.links(bundle.code("pypi")):
        module = "/" + link.module.replace(".", "/")
        for target in () if link.module.startswith(".") else link.targets:
            root, found, _ = f"/{target.rpartition('.')[0]}/".rpartition(f"{module}/")
            roots.update([root.lstrip("/")] if found else [])
    return [root or "." for root in sorted(roots) if root.isprintable()]
