"""Work done ahead of the visitor, on background threads.

Two threads that import one library can each meet it half made, so a page waits for the imports.
"""

import pkgutil
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import streamlit as st

from quillprint.core.errors import Refusal
from quillprint.dashboard import views

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_STATIC = Path(st.__file__).with_name("static")
_BROWSER_LIBRARIES = [
    path.relative_to(_STATIC).as_posix()
    for name in ("PlotlyChart", "DataFrame")
    for path in _STATIC.glob(f"static/js/{name}.*.js")
]


def _fit_home_page() -> None:
    from quillprint.core.attribution.attributor import learn, learn_preliminary
    from quillprint.core.attribution.config import DEFAULT_CONFIG
    from quillprint.core.attribution.models import DEFAULT
    from quillprint.core.corpus.library.shelves import default_shelf
    from quillprint.dashboard.components import jobs, offered

    def fit(progress: object) -> None:
        with suppress(Refusal, OSError):  # the page will meet it again, and say so
            shelf = offered.load(offered.served() or default_shelf())
            jobs.run(learn_preliminary, shelf, False, DEFAULT, config=DEFAULT_CONFIG)
            jobs.share(learn, shelf, False, DEFAULT, config=DEFAULT_CONFIG)

    jobs.Job(fit)


def _import_pages() -> None:
    for module in pkgutil.walk_packages(views.__path__, f"{views.__name__}."):
        package, _, name = module.name.rpartition(".")
        if not package.endswith(f".{name}"):  # that one is a page's script
            import_module(module.name)

    import plotly.graph_objects as go

    go.Figure([go.Scatter(), go.Bar(), go.Heatmap()]).to_json()  # Plotly loads these on first use


_home_page = threading.Thread(target=_fit_home_page, daemon=True)
_other_pages = threading.Thread(target=_import_pages, daemon=True)


def start_home_page() -> None:
    """Begin to fit the home page's model, while the browser is still starting."""
    _home_page.start()


def start_other_pages() -> None:
    """Load the other pages' libraries, here and in the browser, while the first is read."""
    with suppress(RuntimeError):  # it has begun already
        _other_pages.start()
    loader = st.components.v2.component("preload", js=_SCRIPT, isolate_styles=False)
    loader(key="preload", data=_BROWSER_LIBRARIES)


def wait(is_home_page: bool) -> None:
    """Wait for the imports under way that a page shares."""
    for thread in [_home_page] if is_home_page else [_home_page, _other_pages]:
        if thread.is_alive():
            thread.join()
