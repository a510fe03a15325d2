"""Where Quillprint keeps things on this computer."""

import os
from pathlib import Path

import platformdirs


def library_folder() -> Path:
    """The user's own shelves, which must never be lost."""
    home = os.environ.get("QUILLPRINT_HOME")
    return (Path(home) if home else platformdirs.user_data_path("quillprint")) / "library"


def cache_folder() -> Path:
    """Results that can be worked out again, so it is always safe to delete."""
    home = os.environ.get("QUILLPRINT_HOME")
    return Path(home) / "cache" if home else platformdirs.user_cache_path("quillprint")
