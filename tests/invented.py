"""Small shelves by invented authors, each with habits that the tests know in advance."""

import random

from quillprint.core.corpus.shelf import Shelf, Work

COMMON = """the the the of of and and to a in it was he she that with for had at not but they
house road door night morning letter window water hand voice table garden walked looked said
found heard came went old little long great dark quiet""".split()  # noqa: SIM905
FAVOURITES = {
    "Alder": ["upon", "whilst", "harbour", "sailor", "anchor", "bitter"],
    "Birch": ["very", "quite", "parlour", "sister", "ribbon", "amiable"],
    "Cedar": ["suddenly", "towards", "engine", "planet", "metal", "strange"],
    "Damson": ["perhaps", "never", "meadow", "shepherd", "barley", "weary"],
}
HEROES = {"Alder": "Quenby", "Birch": "Marisol", "Cedar": "Thorvald", "Damson": "Isolde"}


def prose(author, words, seed=0):
    """About that many words in the author's manner, with their hero's name here and there."""
    rng = random.Random(f"{author} {seed}")
    pool = COMMON + FAVOURITES[author]
    sentences = []
    while words > 0:
        sentence = rng.choices(pool, k=rng.randint(6, 18))
        if rng.random() < 0.3:
            sentence[3] = HEROES[author]
        words -= len(sentence)
        sentence[0] = sentence[0].capitalize()
        sentences.append(" ".join(sentence) + rng.choice([". ", ". ", ". ", ".\n\n"]))
    return "".join(sentences).strip()


def invented_shelf(authors=("Alder", "Birch", "Cedar"), works=3, words=3000):
    titles = ["Spring", "Summer", "Autumn", "Winter", "Dawn", "Dusk", "Noon", "Night"][:works]
    made = [Work(a, f"{a} at {t}", prose(a, words, t)) for a in authors for t in titles]
    return Shelf("invented", tuple(made))


def write_folder(shelf, folder):
    """Save a shelf as a folder for each author."""
    for work in shelf.works:
        (folder / work.author).mkdir(parents=True, exist_ok=True)
        (folder / work.author / f"{work.title}.txt").write_text(work.text, encoding="utf-8")
    return folder
