"""The dashboard in Chromium, which shares the machine's cores with the server."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.speed.meter import Cost, megabytes, metered, report
from benchmarks.speed.tour import PAGES, link, tour
from tests.browser.server import QUIET_CHROMIUM, Server

_PATIENCE = 300_000  # milliseconds
_TYPIST = Path(__file__).with_name("typist.js").read_text(encoding="utf-8")


@contextmanager
def _serving(corpus: object, home: Path, start: str) -> Iterator[tuple[Server, Browser, Page]]:
    """Reports the time from the command to a home page that can be typed in, and the peak."""
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)
        page, began = _tab(browser), time.perf_counter()
        with Server(home, str(corpus)) as server, metered(server.process.pid) as whole:
            page.goto(server.url)
            page.locator(".qp-answer").wait_for()
            page.locator("textarea").wait_for()
            report(start, Cost(time.perf_counter() - began, megabytes(server.process.pid)))
            yield server, browser, page
        report("that whole visit", whole)


def first_visit(corpus: object, home: Path) -> None:
    """Someone opens every page without waiting for any, types meanwhile, and then tours them."""
    with _serving(corpus, home, "first start to a usable home page") as (_, _, page):
        for name in PAGES:
            link(page, name).click()
            page.get_by_role("heading", name=name, exact=True).wait_for()
            page.wait_for_timeout(1000)
        _type(page, "keystroke while those pages' jobs run, 95th percentile")
        tour(page)


def second_visit(corpus: object, home: Path) -> None:
    """A new server on the same cache."""
    with _serving(corpus, home, "start to a usable home page") as (server, browser, page):
        page.locator(".qp-passages").first.wait_for()
        _type(page, "keystroke to probabilities, 95th percentile")
        first, before = tour(page), megabytes(server.process.pid)
        last, after = tour(page), megabytes(server.process.pid)
        for view, seconds in last.items():
            report(view, Cost(seconds), f"first since the start {first[view]:.2f} s")
        for what, summary in (("median", np.median), ("slowest", np.max)):
            now, then = (summary(list(times.values())) for times in (last, first))
            report(f"the {what} of those {len(last)}", Cost(now), f"first {then:.2f} s")
        print(f"  The server after each tour: {before:,.0f} MB, {after:,.0f} MB")
        page.close()
        _crowd(server, browser)


def _type(page: Page, what: str) -> None:
    page.locator("textarea").wait_for()
    times, _ = page.evaluate(_TYPIST, ["well", 15])
    report(what, Cost(np.percentile(times, 95) / 1000))


def _crowd(server: Server, browser: Browser, visitors: int = 10, seconds: int = 60) -> None:
    tabs = {f"visitor{letter}": _tab(browser) for letter in "abcdefghijklmnopqrst"[:visitors]}
    for tab in tabs.values():
        tab.goto(server.url)
        tab.locator(".qp-passages").first.wait_for()
        tab.get_by_role("button", name="Write my own").click()
        tab.get_by_text("From 0 words").wait_for()
    before = megabytes(server.process.pid)
    with metered(server.process.pid) as cost:
        for mark, tab in tabs.items():
            tab.evaluate(f"given => void (window.typing = ({_TYPIST})(given))", [mark, seconds])
        results = {mark: tab.evaluate("window.typing") for mark, tab in tabs.items()}
    times = [taken for typed, _ in results.values() for taken in typed]
    leaks = sum(len(set(shown) & set(tabs) - {mark}) for mark, (_, shown) in results.items())
    errors = sum(tab.locator("[data-testid=stException]").count() for tab in tabs.values())
    report(
        f"{visitors} visitors typing, 95th percentile",
        Cost(np.percentile(times, 95) / 1000, cost.megabytes),
        f"from {before:,.0f} MB; {len(times):,} answers, {errors} errors, {leaks} shown to another",
    )


def _tab(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(_PATIENCE)
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    return page
