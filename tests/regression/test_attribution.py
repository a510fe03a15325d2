"""Attribution's numbers on the built-in shelves. Only a change of method may move them."""

import pytest

import quillprint as qp

TEXT = """It was late when we came upon the house, and the rain had not yet ceased.
"I do not think," said
my companion, "that there is any one within."
The powers of the government, however, were not in question."""


@pytest.mark.parametrize(
    ("shelf", "model", "expected"),
    [
        ("federalist", "quillprint", [0.806, 0.0481, 0.1459]),
        ("storytellers", "quillprint", [0.0811, 0.2371, 0.0411, 0.106, 0.5332, 0.0016]),
        ("federalist", "forests", [0.6876, 0.0901, 0.2223]),
        ("federalist", "bayes", [1.0, 0.0, 0.0]),
        ("federalist", "cosine", [0.6749, 0.064, 0.2611]),
    ],
)
def test_probabilities(shelf, model, expected):
    (result,) = qp.learn(qp.open_shelf(shelf), model=model).attribute(TEXT)
    assert list(result.probabilities.values()) == pytest.approx(expected, abs=2e-3)


def test_the_chance_of_an_outsider():
    shelf = qp.open_shelf("federalist")
    (result,) = qp.learn(shelf).attribute(next(work for work in shelf.works if work.disputed))
    assert result.outsider == pytest.approx(0.0632, abs=2e-3)


@pytest.mark.parametrize(
    ("length", "expected"),
    [
        ("sentence", [0.6664, 0.7597, 0.0324]),
        ("50", [0.7041, 0.6491, 0.0561]),
        ("200", [0.8919, 0.2869, 0.0471]),
        ("1000", [0.9967, 0.0458, 0.035]),
    ],
)
def test_held_out_accuracy_log_loss_and_calibration(length, expected):
    card = qp.evaluate(qp.open_shelf("federalist")).by_length[length]
    assert [card.accuracy, card.log_loss, card.calibration_error] == pytest.approx(
        expected, abs=4e-3
    )
