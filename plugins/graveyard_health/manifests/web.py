"""The manifests of npm, Deno, browser extensions and Composer."""

from graveyard.api import Table, parse_table
from graveyard_health.manifests.reading import Reading


def package_json(text: str) -> Reading:
    """npm, and the managers that share its format."""
    table = _object(text, "json")
    reading = _described(table)
    for key in ("dependencies", "peerDependencies", "optionalDependencies"):
        reading.require(table[key].fields)
    reading.require(table["devDependencies"].fields, is_dev=True)
    for key in ("bin", "main", "module", "exports"):
        reading.start(key, table[key].strings)
    reading.manager = (table["packageManager"].text or "").partition("@")[0] or None
    # `npm init` writes "main" for everyone, so that alone does not make a library.
    offers_code = any(table[key] for key in ("exports", "module", "types", "typings")) or bool(
        table["main"] and (table["files"] or table["peerDependencies"])
    )
    reading.is_library = offers_code
    is_public = not table["private"] and bool(reading.name and reading.version)
    is_extension = bool(table["publisher"] and table["engines"]["vscode"])
    is_described = bool(reading.description or table["repository"])
    reading.is_publishable = is_extension or (
        is_public and is_described and (offers_code or bool(table["bin"]))
    )
    return reading


def deno_json(text: str) -> Reading:
    """Deno."""
    table = _object(text, "jsonc")
    reading = _described(table, scripts="tasks")
    reading.require(name.rstrip("/") for name in table["imports"].fields)
    reading.start("exports", table["exports"].strings)
    reading.is_library = bool(table["exports"])
    reading.is_publishable = reading.is_library and bool(reading.name and reading.version)
    return reading


def extension_manifest(text: str) -> Reading | None:
    """A browser extension. None for the many other files called manifest.json."""
    if '"manifest_version"' not in text:
        return None
    table = _object(text, "jsonc")
    reading = _described(table)
    for key in ("service_worker", "scripts", "page"):
        reading.start("background", table["background"][key].strings)
    for script in table["content_scripts"]:
        reading.start("content_scripts", script["js"].strings)
    for key in ("action", "browser_action", "page_action"):
        reading.start(key, table[key]["default_popup"].strings)
    for key in ("options_page", "devtools_page", "chrome_url_overrides"):
        reading.start(key, table[key].strings)
    reading.start("options_ui", table["options_ui"]["page"].strings)
    reading.start("side_panel", table["side_panel"]["default_path"].strings)
    reading.is_publishable = bool(reading.version and reading.description and table["icons"])
    return reading


def composer_json(text: str) -> Reading:
    """Composer. Names with no vendor, such as `php` and `ext-json`, are the platform."""
    table = _object(text, "json")
    reading = _described(table)
    reading.require(name for name in table["require"].fields if "/" in name)
    reading.require((name for name in table["require-dev"].fields if "/" in name), is_dev=True)
    reading.start("bin", table["bin"].strings)
    reading.is_library = table["type"].text != "project" and bool(
        reading.name and table["autoload"]
    )
    reading.is_publishable = reading.is_library and bool(reading.description and table["license"])
    return reading


def _object(text: str, syntax: str) -> Table:
    table = parse_table(text, syntax)
    if not isinstance(table.value, dict):
        raise ValueError("it does not hold an object")
    return table


def _described(table: Table, scripts: str = "scripts") -> Reading:
    reading = Reading.described_by(table)
    reading.scripts = {
        key: " && ".join(item.strings) for key, item in table[scripts].fields.items()
    }
    return reading
