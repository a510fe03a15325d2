from playwright.sync_api import expect

from quillprint.core.corpus.files import File
from quillprint.core.corpus.library import editing, shelves
from quillprint.core.corpus.sources import open_shelf
from tests.browser.accessibility import accessibility_faults, on_each_screen
from tests.browser.steps import repeat_until, settle
from tests.library import book, essays, ids_on, mirror, own_library, zipped  # noqa: F401


def test_an_uploaded_and_corrected_shelf_outlives_the_server(own_server, new_page, tmp_path):
    files = essays(["Alder", "Birch", "Cedar"], words=2000)
    (archive := tmp_path / "Year 9.zip").write_bytes(zipped(files))
    page = new_page()
    page.goto(f"{own_server.url}/library")
    page.locator("input[type=file]").first.set_input_files(archive)
    page.get_by_role("button", name="Add to the library").click()
    expect(page.get_by_text("Added 6 works to Year 9")).to_be_visible()

    page.get_by_text("Correct an author's name").click()
    page.get_by_label("Should be").fill("Aspen")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.get_by_text("now filed under Aspen")).to_be_visible()

    page.get_by_role("link", name="Word clouds", exact=True).click()
    expect(page.get_by_role("img", name="Aspen").first).to_be_visible()
    page.close()

    own_server.restart()
    page = new_page()
    page.goto(f"{own_server.url}/library?shelf=Year+9")
    expect(page.locator(".qp-figures")).to_contain_text("3authors6works")
    expect(page.locator(".qp-author").first).to_have_text("Aspen")
    kept = {path.read_bytes() for path in own_server.home.glob("library/Year 9/originals/*/*")}
    assert kept == {file.data for file in files}


def click_cell(page, x, row):
    """The grid is a canvas, in which each row, like the header, is 35 pixels high."""
    page.locator(".dvn-scroller").click(position={"x": x, "y": 35 * row + 52})


def test_a_ticked_book_is_downloaded_and_corrected_in_the_table(mirror, own_server, page):  # noqa: F811
    page.goto(f"{own_server.url}/library?library=Project+Gutenberg")
    page.get_by_placeholder("Conrad").fill("alder")
    page.get_by_role("button", name="Search").click()
    download = page.get_by_role("button", name="Download 1")
    repeat_until(lambda: click_cell(page, x=15, row=1), download)
    download.click()
    expect(page.get_by_text("Gutenberg has 1 of the 1 books")).to_be_visible()

    page.get_by_role("tab", name="Works").click()
    expect(page.locator("cite").first).to_have_text("The Harbour: A Tale")

    type_in_cell(page, 40, 0, "Ann Alder")
    page.keyboard.press("Enter")
    expect(page.locator(".qp-author").first).to_have_text("Ann Alder")


def type_in_cell(page, x, row, words):
    settle(page)
    click_cell(page, x, row)
    expect(page.get_by_test_id("data-grid-canvas")).to_be_focused()  # or the next key is lost
    page.keyboard.press("Enter")
    page.locator("textarea.gdg-input").fill(words)


def test_typed_cells_outlast_a_merge_and_another_tab_without_enter(own_server, page, monkeypatch):
    monkeypatch.setenv("QUILLPRINT_HOME", str(own_server.home))
    editing.add_sources("class", essays())
    page.goto(f"{own_server.url}/library?shelf=class")
    type_in_cell(page, 250, 0, "First")
    page.get_by_text("Correct an author's name").click()
    expect(page.get_by_text("Saved at")).to_be_visible()
    page.get_by_label("Should be").fill("Aspen")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.get_by_text("now filed under Aspen")).to_be_visible()
    type_in_cell(page, 250, 1, "Second")
    page.get_by_role("tab", name="Manage").click()
    expect(page.get_by_text("Keep or share it")).to_be_visible()
    assert list(ids_on("class"))[:2] == ["First", "Second"]


def test_a_double_click_acts_once(own_server, page, monkeypatch):
    monkeypatch.setenv("QUILLPRINT_HOME", str(own_server.home))
    for name in ("Thesis", "Scratch"):
        editing.add_sources(name, [File("Alder/Book.txt", book(1))])
    shelves.set_default("Thesis")
    page.goto(f"{own_server.url}/library?shelf=Scratch")
    page.get_by_text("Trimmed: licence").click()
    settle(page)
    page.get_by_role("button", name="put it back").click()
    expect(page.get_by_text("Put back: licence")).to_be_visible()
    page.mouse.down(click_count=2)  # the second click comes late, and meets the new button
    page.mouse.up(click_count=2)
    page.get_by_role("tab", name="Manage").click()
    page.get_by_role("button", name="Delete this shelf").click()
    page.get_by_role("button", name="Move to the bin").dblclick(delay=60)
    page.get_by_role("button", name="Restore").dblclick(delay=60)
    expect(page.get_by_text("The bin", exact=True)).to_be_hidden()
    assert shelves.shelf_names()[2:] == ["Scratch", "Thesis"]
    assert "The licence." in open_shelf("Scratch").works[0].text


@on_each_screen
def test_every_tab_is_accessible(server, new_page, screen):
    assert not accessibility_faults(new_page(**screen), f"{server.url}/library")
