"""Tells the owner's own code from everything else that gets committed."""

from graveyard.repo.roles.data_files import Sorting
from graveyard.repo.roles.sorter import FileSorter

__all__ = ["FileSorter", "Sorting"]
