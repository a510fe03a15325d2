from playwright.sync_api import expect


def test_typing_brings_suggestions_and_a_click_accepts_one(page, server):
    page.goto(f"{server.url}/phrases")
    box = page.get_by_role("textbox", name="Your words")
    box.fill("")
    box.press_sequentially("Down to the harb")
    page.get_by_role("button", name="harbour >99%").click()
    expect(box).to_have_value("Down to the harbour ")
    page.get_by_role("button", name="Go on as Birch").click()
    expect(page.get_by_text("Generated from the habits of Birch")).to_be_visible()
