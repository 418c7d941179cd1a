"""The few things that the host and its plugins both do on disk."""

import os
import shutil
import uuid
from pathlib import Path


def data_folder(name: str) -> Path:
    """Where the shipped `rulepacks` or `prompts` are, in a wheel or in a checkout."""
    package = Path(__file__).parent.parent
    shipped = package / "_data" / name
    return shipped if shipped.is_dir() else package.parent / name


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file whole or not at all, keeping its permissions."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
