import pytest

from quillprint.dashboard.kit.colours import ink_on


@pytest.mark.parametrize(
    ("fill", "ink"),
    [("#747474", "white"), ("#767676", "black"), ("#0000ff", "white"), ("#ff0000", "black")],
)
def test_the_ink_has_the_greater_contrast(fill, ink):
    """By WCAG's formula the turn comes between those greys, and red is 5.25 to 1 from black."""
    assert ink_on(fill) == ink
