"""Manifests of the built-in shelves."""
