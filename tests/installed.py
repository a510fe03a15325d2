"""Use an installed Quillprint as a newcomer would. `.ci/installs` runs this on each install.

python -m tests.installed ENVIRONMENT PROGRAM [ARGUMENT...]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import QUIET_CHROMIUM, Server
from tests.invented import invented_shelf, prose, write_folder

PATIENCE = 180_000


def try_commands(quillprint, folder):
    def run(*arguments, typed=None):
        return subprocess.check_output([quillprint, *arguments], input=typed, text=True)

    works = json.loads(run("works", "storytellers", "--json"))
    assert len({work["author"] for work in works}) == 6

    shelf = write_folder(invented_shelf(), folder / "invented")
    (answer,) = json.loads(run("attribute", shelf, "-", "--json", typed=prose("Birch", 400)))
    assert answer["verdict"] == "Birch", answer

    run("clouds", shelf, "--out", "clouds")
    assert (folder / "clouds" / "Birch.png").read_bytes().startswith(b"\x89PNG")


def try_dashboard(command, folder):
    with Server(folder / "home", command=command) as server, sync_playwright() as playwright:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}

        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM
        )
        page = browser.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(server.url)
        expect(page.locator(".qp-odds tbody tr")).to_have_count(6, timeout=PATIENCE)
        expect(page.locator(".stApp")).to_have_css("background-color", "rgb(250, 246, 238)")

        page.goto(f"{server.url}/?only=Crane&only=Twain")  # the least that fills every page
        expect(page.locator(".qp-odds tr")).to_have_count(2, timeout=PATIENCE)
        links = page.get_by_role("navigation").get_by_role("link")
        expect(links).to_have_count(7)
        for name in map(str.strip, links.all_inner_texts()[1:]):
            links.filter(has_text=name).click()
            page.get_by_role("heading", name=name, level=1).wait_for()
            page.locator('.stApp[data-test-script-state="notRunning"]').wait_for()
            failures = "[data-testid=stException], [data-testid=stAlertContentError]"
            assert not page.locator(failures).count(), name


def main(environment, program, *arguments):
    programs = Path(environment) / "bin"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.chdir(folder)
        os.environ["QUILLPRINT_HOME"] = str(folder / "home")
        try_commands(programs / "quillprint", folder)
        try_dashboard([programs / program, *arguments], folder)
    print(f"The install in {environment} works.")


if __name__ == "__main__":
    main(*sys.argv[1:])
