"""Quillprint's own model. Begin at `model.py`; docs/attribution.md explains the method."""
