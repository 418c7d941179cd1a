"""Names that come with a language, and so are never the project's to define."""

import builtins
import datetime
import io
import keyword
import logging
import pathlib
import sys
import unittest

from pydantic import BaseModel


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


EXTENSIONS = _names(
    "py js jsx ts tsx mjs go rs rb java kt swift cs cpp php sh sql html css vue svelte md txt json "
    "toml yaml yml ini cfg"
)
MODULES = sys.stdlib_module_names | _names(
    "console document window navigator process crypto fs fmt std strings errors localStorage "
    "sessionStorage JSON Math Object Array Promise Date Number String System Intl"
)
OF_EVERY_OBJECT = _names(
    "new default clone from into to_string toString equals hashCode valueOf values prototype "
    "constructor class copy init"
)
PLAIN_BASES = {
    **dict.fromkeys(("object", "ABC", "ABCMeta", "Generic", "Protocol"), frozenset[str]()),
    **dict.fromkeys(("Codable", "Identifiable", "ObservableObject"), frozenset[str]()),
    **dict.fromkeys(("Exception", "Error"), frozenset({*dir(Exception), "message", "stack"})),
    **dict.fromkeys(("Enum", "IntEnum", "StrEnum"), frozenset({"name", "value"})),
    **dict.fromkeys(("BaseModel", "BaseSettings"), frozenset(dir(BaseModel))),
    "NamedTuple": frozenset({"_asdict", "_replace", "_fields"}),
    "TypedDict": frozenset(dir(dict)),
}
"""Libraries' base classes whose members are known. Any other may bring any member."""

_PYTHON_KINDS = (builtins, str, list, dict, set, pathlib.Path, datetime.datetime, io.StringIO)
NAMES = frozenset(
    {
        *keyword.kwlist,
        *OF_EVERY_OBJECT,
        *(name for kind in _PYTHON_KINDS for name in dir(kind)),
        *(name for kind in (logging.Logger, unittest.TestCase, BaseModel) for name in dir(kind)),
        *_names("""
        setTimeout clearTimeout setInterval clearInterval requestAnimationFrame structuredClone
        parseInt parseFloat encodeURIComponent decodeURIComponent fetch require addEventListener
        removeEventListener querySelector querySelectorAll getElementById createElement innerHTML
        textContent preventDefault localStorage sessionStorage getItem setItem removeItem forEach
        findIndex flatMap indexOf startsWith endsWith toLowerCase toUpperCase toFixed toISOString
        length push slice reduce includes then catch AbortController FormData FileReader WebSocket
        EventSource URLSearchParams ArrayBuffer HashMap HashSet ArrayList StringBuilder isEmpty
        is_empty unwrap_or map_err as_str beforeEach afterEach beforeAll afterAll useState
        useEffect useMemo useCallback useRef useContext useReducer createContext
        """),
    }
)
