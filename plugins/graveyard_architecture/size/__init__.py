"""Detectors of size and repetition."""

from graveyard.api import Detector

DETECTORS: tuple[Detector, ...] = ()
