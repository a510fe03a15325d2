"""Compare: how do these authors differ?"""

from quillprint.dashboard.kit import page, shelves
from quillprint.dashboard.sections import (
    compare_concordance,
    compare_likeness,
    compare_profiles,
    compare_words,
)

VIEWS = {
    "Profiles": compare_profiles.show,
    "Words": compare_words.show,
    "Map": compare_likeness.show_map,
    "Tree": compare_likeness.show_tree,
    "Concordance": compare_concordance.show,
}

shelf = shelves.open_page(
    "Compare", "How these authors differ. Click anything on a chart to read the passages behind it."
)
shelf.require_rivals()
VIEWS[page.choose_view(list(VIEWS), key="compare")](shelf)
