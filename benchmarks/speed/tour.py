"""Opening every page and tab, and working every control that is in sight there."""

from collections.abc import Iterator

from playwright.sync_api import Locator, Page

PAGES = (
    "Word clouds",
    "Accuracy",
    "Compare",
    "Disputed text",
    "Phrases",
    "Library",
    "Who wrote this?",
)

Laps = Iterator[tuple[str, float]]


def link(page: Page, name: str) -> Locator:
    return page.get_by_role("link", name=name, exact=True)


def tour(page: Page) -> dict[str, float]:
    """The seconds that each took. A control is set and set back, and the slower counts."""
    times: dict[str, float] = {}
    for name in PAGES:
        times[name] = _press(link(page, name))
        first, *others = page.get_by_role("tablist").first.get_by_role("tab").all()
        for tab in (*others, first):  # an open tab answers no click
            view = f"{name}: {tab.inner_text()}"
            times[view] = _press(tab)
            for control, seconds in (*_choices(page), *_switches(page), *_lists(page)):
                key = f"{view}: {control[:22]}"
                times[key] = max(seconds, times.get(key, 0))
    return times


def _press(target: Locator) -> float:
    target.click()
    seconds = target.page.evaluate("lap()") / 1000
    if target.page.locator("[data-testid=stException]").count():
        raise RuntimeError(f"{target.page.url} failed")
    return seconds


def _in_sight(page: Page, selector: str) -> list[Locator]:
    return page.locator(f"[data-testid=stMain] {selector}").filter(visible=True).all()


def _choices(page: Page) -> Laps:
    for group in _in_sight(page, "[role=radiogroup]"):
        name, options = group.get_attribute("aria-label"), group.locator("button, label")
        was = [option.get_attribute("data-selected") for option in options.all()].index("true")
        for place in (int(not was), was):
            yield str(name), _press(options.nth(place))


def _switches(page: Page) -> Laps:
    for switch in _in_sight(page, "label:has([role=switch])"):
        for _ in range(2):
            yield switch.inner_text(), _press(switch)


def _lists(page: Page) -> Laps:
    """A chart's list of points stands in for a click on the chart."""
    for box in _in_sight(page, "[data-testid=stSelectbox] input:not([aria-label=Shelf])"):
        name, was = str(box.get_attribute("aria-label")), box.input_value()
        options = page.get_by_role("listbox").get_by_role
        yield name, _pick(box, options("option", selected=False).first)
        if was:
            yield name, _pick(box, options("option", name=was, exact=True).first, was)
        if page.get_by_role("dialog").count():
            _press(page.get_by_role("dialog").get_by_role("button", name="Close"))


def _pick(box: Locator, option: Locator, typed: str = "") -> float:
    box.focus()
    box.page.wait_for_timeout(100)  # a list closes if the page is still scrolling
    box.press("ArrowDown")
    if typed:  # a long list holds only the options that are in sight
        box.fill(typed)
    return _press(option)
