"""The user's own shelves: originals kept byte for byte, and a manifest of what they are."""

from quillprint.core.corpus.library.opening import open_library_shelf
from quillprint.core.corpus.library.shelves import default_shelf, shelf_names
from quillprint.core.corpus.library.storage import revision

__all__ = ["default_shelf", "open_library_shelf", "revision", "shelf_names"]
