from tests.library import own_library  # noqa: F401
