"""The dashboard in Chromium, which shares the machine's cores with the server."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.speed.meter import Cost, megabytes, metered, report
from tests.browser.server import QUIET_CHROMIUM, Server

PAGES = ("Word clouds", "Accuracy", "Compare", "Disputed text", "Phrases", "Library")
_PATIENCE = 1_800_000  # milliseconds
# Types for a while, a word at each stroke, and times each from the input to the frame that shows
# its answer. Also collects every text that was shown back.
_TYPIST = """async ([mark, seconds]) => {
  const box = document.querySelector("textarea"), times = [], shown = new Set();
  const words = "and it was a long time before anybody there thought of going home".split(" ");
  const says = (start) => document.querySelector(".qp-answer small")?.textContent.startsWith(start);
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    const count = 1 + (times.length % words.length), began = performance.now();
    box.value = [mark, ...words.slice(0, count)].join(" ");
    box.dispatchEvent(new Event("input"));
    do await new Promise(requestAnimationFrame); while (!says(`From ${count + 1} words`));
    times.push(performance.now() - began);
    await new Promise((resume) => setTimeout(resume, 250));
    shown.add(document.querySelector(".qp-marked")?.textContent.split(" ")[0]);
  }
  return [times, [...shown]];
}"""
# Clicks, and times from there until the script has run and nothing on the page is still loading.
_CLICK = """async (target) => {
  const frame = () => new Promise(requestAnimationFrame), began = performance.now();
  const running = () => !document.querySelector('.stApp[data-test-script-state="notRunning"]');
  let ran = false;
  const watch = new MutationObserver(() => (ran = true));
  watch.observe(document.querySelector(".stApp"), { attributeFilter: ["data-test-script-state"] });
  target.click();
  do await frame(); while (!ran && performance.now() - began < 1000);
  watch.disconnect();
  while (running() || document.querySelector("[data-testid=stSkeleton]")) await frame();
  return performance.now() - began;
}"""


@contextmanager
def _serving(corpus: object, home: Path) -> Iterator[tuple[Server, Browser, Page, float]]:
    """Also gives the seconds from the command to a home page that can be typed in."""
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)
        page, began = _tab(browser), time.perf_counter()
        with Server(home, str(corpus)) as server:
            page.goto(server.url)
            page.locator(".qp-answer").wait_for()
            page.locator("textarea").wait_for()
            yield server, browser, page, time.perf_counter() - began


def first_start(corpus: object, home: Path) -> None:
    with _serving(corpus, home) as (server, _, page, seconds):
        began = time.perf_counter()
        page.get_by_text("This example is from").wait_for()
        remark = f"examples {time.perf_counter() - began:.1f} s later"
        report(
            "first start to a usable home page",
            Cost(seconds, megabytes(server.process.pid)),
            remark,
        )
        page.locator(".qp-passages").first.wait_for()


def visit(corpus: object, home: Path) -> None:
    with _serving(corpus, home) as (server, browser, page, seconds):
        pid = server.process.pid
        report("start to a usable home page", Cost(seconds, megabytes(pid)))
        page.locator(".qp-passages").first.wait_for()
        times, _ = page.evaluate(_TYPIST, ["well", 20])
        report("keystroke to probabilities, 95th percentile", Cost(np.percentile(times, 95) / 1000))
        first = _tour(page)
        sizes = []
        for _ in range(3):
            again = _tour(page)
            sizes.append(megabytes(pid))
        for view, seconds in again.items():
            report(view, Cost(seconds), f"first {first[view]:.2f} s")
        print(
            "  The server after each of three more tours:", *(f"{size:,.0f} MB" for size in sizes)
        )
        page.close()
        _crowd(server, browser)


def _tour(page: Page) -> dict[str, float]:
    def click(target: Locator) -> float:
        seconds = target.evaluate(_CLICK) / 1000
        page.wait_for_timeout(200)
        return seconds

    times = {}
    for name in (*PAGES, "Who wrote this?"):
        times[name] = click(page.get_by_role("link", name=name, exact=True))
        first, *others = page.get_by_role("tablist").first.get_by_role("tab").all()
        for tab in (*others, first):  # a page remembers its tab, and an open one answers no click
            times[f"{name}: {tab.inner_text()}"] = click(tab)
    return times


def _crowd(server: Server, browser: Browser, visitors: int = 10, seconds: int = 60) -> None:
    tabs = {f"visitor{letter}": _tab(browser) for letter in "abcdefghijklmnopqrst"[:visitors]}
    for tab in tabs.values():
        tab.goto(server.url)
        tab.locator(".qp-passages").first.wait_for()
        tab.get_by_role("button", name="Write my own").click()
        tab.get_by_text("From 0 words").wait_for()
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
        f"{len(times):,} answers, {errors} errors, {leaks} texts shown to another",
    )


def _tab(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(_PATIENCE)
    return page
