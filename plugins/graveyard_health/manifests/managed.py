"""The manifests of Maven, Gradle, NuGet, Bundler and CocoaPods."""

import re
from xml.etree import ElementTree

from graveyard.api import parse_table
from graveyard_health.manifests.reading import Reading

_GRADLE_DEPENDENCY = re.compile(
    r"^[ \t]*(\w+)[ \t(]+(?:platform\()?[\"']([\w.-]+:[\w.-]+)[:\"']", re.M
)
_GRADLE_VERSION = re.compile(r"^[ \t]*version(?:Name)?[ \t=]+[\"']([^\"'\n]+)", re.M)
_GEM = re.compile(r"[ \t]*(?:gem|pod)[ \t(]+[\"']([^\"']+)")
_GEMSPEC_FIELD = re.compile(r"\.(name|version|summary)\s*=\s*[\"']([^\"'\n]+)")
_GEMSPEC_DEPENDENCY = re.compile(r"\.add_(\w*)dependency[ \t(]+[\"']([^\"'\n]+)")
_DEV_GROUP = re.compile(r"\bgroups?\b.*:(?:development|test)\b")


def pom(text: str) -> Reading:
    """Maven. Maven Central requires the licence and the source's address."""
    root = _parse_xml(text)
    reading = _described(root, "{*}", "artifactId", "version", "description")
    for item in root.iterfind("{*}dependencies/{*}dependency"):
        name = f"{item.findtext('{*}groupId')}:{item.findtext('{*}artifactId')}"
        reading.require([name], is_dev=item.findtext("{*}scope") == "test")
    reading.is_library = reading.is_publishable = all(
        root.findtext(path) for path in ("{*}licenses/{*}license/{*}name", "{*}scm/{*}url")
    )
    return reading


def gradle_build(text: str) -> Reading:
    """Gradle, whose builds are programs: only literal coordinates are read."""
    version = _GRADLE_VERSION.search(text)
    reading = Reading(version=version[1] if version else None, is_whole=False)
    for configuration, name in _GRADLE_DEPENDENCY.findall(text):
        reading.require([name], is_dev=bool(re.search("[Tt]est|debug|classpath", configuration)))
    reading.is_publishable = "maven-publish" in text or "maven.publish" in text
    reading.is_library = reading.is_publishable or "java-library" in text
    return reading


def gradle_catalog(text: str) -> Reading:
    """Gradle's version catalogue."""
    reading = Reading()
    for item in parse_table(text, "toml")["libraries"].fields.values():
        name = item.text or item["module"].text or f"{item['group'].text}:{item['name'].text}"
        reading.require([":".join(name.split(":")[:2])])
    return reading


def dotnet_project(text: str) -> Reading:
    """A .NET project file, or the older packages.config."""
    root = _parse_xml(text)
    reading = _described(root, "{*}PropertyGroup/{*}", "PackageId", "Version", "Description")
    references = root.iterfind("{*}ItemGroup/{*}PackageReference")
    reading.require(item.get("Include") for item in references)
    reading.require(item.get("id") for item in root.iterfind("package"))
    reading.is_library = reading.is_publishable = bool(reading.name and reading.description)
    return reading


def gemfile(text: str) -> Reading:
    """Bundler's Gemfile, and CocoaPods' Podfile, which copies its form."""
    reading, in_dev_group = Reading(), False
    for line in text.splitlines():
        is_dev = bool(_DEV_GROUP.search(line[:200]))
        if found := _GEM.match(line):
            reading.require([found[1]], is_dev=in_dev_group or is_dev)
        elif line.startswith(("group", "end")):
            in_dev_group = is_dev
    return reading


def gemspec(text: str) -> Reading:
    """A gem's specification. `bundle gem` starts the summary with a reminder to write one."""
    fields = dict(_GEMSPEC_FIELD.findall(text))
    reading = Reading(
        fields.get("name"), fields.get("version"), fields.get("summary"), is_library=True
    )
    for kind, name in _GEMSPEC_DEPENDENCY.findall(text):
        reading.require([name], is_dev=kind == "development_")
    reading.is_publishable = not (reading.description or "TODO").startswith("TODO")
    return reading


def _described(root: ElementTree.Element, within: str, *tags: str) -> Reading:
    name, version, description = (root.findtext(within + tag) for tag in tags)
    return Reading(name, version, description)


def _parse_xml(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise ValueError("it defines XML entities, which can expand without limit")
    try:
        return ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise ValueError(str(error)) from None
