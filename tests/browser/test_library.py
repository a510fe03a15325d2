from playwright.sync_api import expect

from tests.browser.steps import repeat_until
from tests.library import essays, mirror, own_library, zipped  # noqa: F401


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

    click_cell(page, x=40, row=0)
    expect(page.get_by_test_id("data-grid-canvas")).to_be_focused()  # or the next key is lost
    page.keyboard.press("Enter")
    page.locator("textarea.gdg-input").fill("Ann Alder")
    page.keyboard.press("Enter")
    save = page.get_by_role("button", name="Save: correct 1, remove 0")
    save.click()
    expect(page.locator(".qp-author").first).to_have_text("Ann Alder")
