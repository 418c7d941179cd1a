"""Runtimes other than Node and browsers: how code shows that it is for one, and what it gets."""

from collections.abc import Collection

from graveyard.api import FastPattern

# Elsewhere, a name such as `log` or `db` is a forgotten import.
_HOSTS = {
    # GJS, which also runs the extensions of GNOME Shell and Cinnamon.
    r"""\bimports\.(?:gi|ui|misc)\b|["'](?:gi://|resource:///org/gnome/)|\A#!.*\bgjs\b""": (
        "imports log logError printerr ARGV global pkg _ C_ N_ ngettext"
    ),
    # JavaScript for Automation, on macOS.
    r"\A#!.*\bosascript\b|\bObjC\.import\(|\bApplication\.currentApplication\(": (
        "Application Automation Library ObjC ObjectSpecifier Path Progress Ref delay"
    ),
    # MongoDB's shell.
    r"\A#!.*\bmongo(?:sh)?\b|\bdb\.getSiblingDB\(|\bprintjson\(": (
        "db rs sh Mongo ObjectId ISODate NumberInt NumberLong NumberDecimal UUID printjson"
        " load quit sleep use"
    ),
    # QuickJS.
    r"""\A#!.*\bqjs\b|\bfrom ["'](?:qjs:\w+|std)["']""": "scriptArgs std os",
    # Frida.
    r"\bInterceptor\.(?:attach|replace)\(|\bJava\.perform\(": (
        "Interceptor Java ObjC Memory Module Process Thread Stalker NativeFunction NativeCallback"
        " NativePointer NULL hexdump ptr recv rpc send"
    ),
}


def host_globals(texts: Collection[str]) -> set[str]:
    """The globals of each runtime that any of the texts is written for."""
    given: set[str] = set()
    for sign, names in _HOSTS.items():
        if any(map(FastPattern(sign).search, texts)):
            given.update(names.split())
    return given
