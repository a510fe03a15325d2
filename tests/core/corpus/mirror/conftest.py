from tests.library import mirror, own_library  # noqa: F401
