import joblib
import pytest


@pytest.fixture(autouse=True)
def one_core():
    """Starting processes would take longer than these tests do."""
    with joblib.parallel_config(backend="sequential"):
        yield
