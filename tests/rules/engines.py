"""Switching between RE2 and the engine that stands in where it has no wheels."""

import sys
from contextlib import contextmanager
from unittest import mock

from graveyard.repo import safe_regex


@contextmanager
def without_re2():
    def forget():
        safe_regex._re2.cache_clear()
        safe_regex.compiled.cache_clear()
        safe_regex.screen.cache_clear()

    forget()
    # Not patch.dict, which would also unload what is first imported meanwhile.
    real = sys.modules.get("re2")
    sys.modules["re2"] = None
    try:
        yield
    finally:
        del sys.modules["re2"]
        sys.modules.update({"re2": real} if real else {})
        forget()


def short_timeout():
    return mock.patch.object(safe_regex, "FALLBACK_SECONDS", 0.02)
