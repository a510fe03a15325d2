"""What marks each author?"""

from quillprint.dashboard.kit import page, shelves
from quillprint.dashboard.sections import clouds_choices, clouds_close_up, clouds_gallery

shelf = shelves.open_page(
    "Word clouds",
    "The larger a word, the more surely it sets an author apart from the rest of the shelf.",
)
shelf.require_rivals()
view = page.choose_view(["Gallery", "Close up"], key="clouds")
choices = clouds_choices.ask()
if view == "Gallery":
    clouds_gallery.show(shelf, choices)
else:
    clouds_close_up.show(shelf, choices)
