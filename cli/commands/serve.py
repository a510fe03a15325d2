"""The command that opens the dashboard."""

import os
import socket
from importlib.util import find_spec
from typing import Annotated

import typer

from quillprint.cli.terminal import load_shelf, notice

app = typer.Typer()

HOSTED_UPLOAD_MB = 25


@app.command()
def serve(
    corpus: Annotated[
        str | None, typer.Argument(help="A shelf's name, or a folder, zip or table to open on.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free from 8501.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open it in the web browser.")] = True,
    host: Annotated[
        str | None, typer.Option(help="Listen on this address in place of 127.0.0.1.")
    ] = None,
    public_name: Annotated[
        list[str] | None, typer.Option(help="A host name that visitors use. May be repeated.")
    ] = None,
    writable: Annotated[
        bool, typer.Option("--writable", help="Let visitors to a hosted server change the library.")
    ] = False,
) -> None:
    """Open the dashboard."""
    if corpus:
        os.environ["QUILLPRINT_CORPUS"] = corpus
    if writable:
        os.environ["QUILLPRINT_WRITABLE"] = "1"
    names = public_name or []
    if host and host not in ("127.0.0.1", "localhost") and not names:
        names = _own_names(host)
        notice(f"Answering to {', '.join(names)}. For another name, give --public-name.")
    flags = [f"--server.allowedHosts={name}" for name in names]
    if names and "STREAMLIT_SERVER_MAX_UPLOAD_SIZE" not in os.environ:
        flags += [f"--server.maxUploadSize={HOSTED_UPLOAD_MB}"]
    flags += [f"--server.address={host}"] if host else []
    flags += [f"--server.port={port}"] if port else []
    flags += [] if browser else ["--server.headless=true"]

    from quillprint.core.parallel import prefetch

    with prefetch(lambda: _prepare_first_answer(corpus)):
        from streamlit.web.cli import main as streamlit

        from quillprint.dashboard.components.hosting import forgo_address_lookup

        if corpus:
            load_shelf(corpus)  # so that a bad one is refused here, in the terminal
        forgo_address_lookup()  # before Streamlit prints its addresses
        script = find_spec("quillprint.dashboard.server")
        assert script and script.origin
        streamlit(["run", script.origin, *flags], prog_name="quillprint serve")


def _prepare_first_answer(corpus: str | None) -> None:
    """Cache what the home page needs first, while the server and the browser are starting."""
    from quillprint.core.attribution.attributor import learn_preliminary
    from quillprint.core.corpus.library.shelves import default_shelf
    from quillprint.core.corpus.sources import SHELF_PREFIX, open_shelf

    learn_preliminary(open_shelf(corpus or SHELF_PREFIX + default_shelf()))


def _own_names(host: str) -> list[str]:
    """The names and addresses of this computer, none of which a stranger's DNS can take over."""
    import psutil

    addresses = [
        entry.address.partition("%")[0]
        for interface in psutil.net_if_addrs().values()
        for entry in interface
        if entry.family in (socket.AF_INET, socket.AF_INET6)
    ]
    name = socket.gethostname()
    return list(dict.fromkeys([host, "localhost", name, f"{name.split('.')[0]}.local", *addresses]))
