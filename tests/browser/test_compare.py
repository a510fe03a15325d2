from pathlib import Path

from playwright.sync_api import expect


def test_from_a_chart_to_passages_and_a_table(page, server):
    page.goto(f"{server.url}/compare?compare=Words")
    page.locator(".barlayer .point").first.click(force=True)  # Plotly listens on a layer above
    expect(page.get_by_role("dialog").locator("mark").first).to_be_visible()
    page.keyboard.press("Escape")

    page.get_by_role("tab", name="Map").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="Distance table").click()
    assert "Cedar: Cedar at Autumn" in Path(started.value.path()).read_text(encoding="utf-8-sig")
    page.locator(".scatterlayer .point").first.click(force=True)
    expect(page.get_by_role("dialog").locator("cite").first).to_contain_text("Alder at")
