import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quillprint.core.corpus import contents
from quillprint.core.corpus.files import File
from quillprint.core.corpus.library import editing, shelves
from quillprint.core.corpus.library.arrivals import from_shelf
from quillprint.core.corpus.library.exporting import export_shelf
from quillprint.core.corpus.library.survey import survey
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.corpus.tables import Columns
from quillprint.core.errors import Refusal
from tests.invented import prose
from tests.library import book, essays, ids_on, zipped

TABLE = File("posts.csv", b"who,said\nAnn,A private thought.\nBen,A public remark.\n")
COLUMNS = Columns(text="said", author="who")


def exported(shelf):
    archive = io.BytesIO()
    export_shelf(shelf, archive)
    return File(f"{shelf}.zip", archive.getvalue())


def test_a_zip_on_a_shelf_reads_as_it_does_in_place(tmp_path):
    (path := tmp_path / "essays.zip").write_bytes(zipped(essays()))
    assert str(editing.add_sources("class", [path])) == "Added 4 works to class."
    assert open_shelf("class").works == open_shelf(path).works


def test_bad_files_are_named_and_stop_no_others():
    bad = [File("Alder/blank.txt", b""), File("torn.zip", zipped(essays())[:200])]
    assert editing.add_sources("class", [*bad, *essays()]).new == 4
    skipped = " ".join(from_shelf("class").skipped)
    assert "blank.txt" in skipped and "torn.zip" in skipped
    editing.forget_skipped("class")
    assert from_shelf("class").skipped == ()
    with pytest.raises(Refusal, match=r"nothing to put on a shelf.*blank\.txt"):
        editing.add_sources("other", bad)
    assert "other" not in shelves.shelf_names()


def test_adding_again_neither_doubles_nor_undoes_a_correction():
    editing.add_sources("class", essays())
    editing.rename_author("class", "Alder", "Aspen")
    again = editing.add_sources("class", essays(["Alder", "Cedar"]))
    assert (again.new, again.already_there) == (2, 2)
    assert open_shelf("class").authors == ("Aspen", "Birch", "Cedar")


def test_adding_one_book_reads_only_that_book(monkeypatch):
    editing.add_sources("class", essays(words=20_000))
    read, document_in = [], contents.document_in
    monkeypatch.setattr(contents, "document_in", lambda *f: read.append(f[0]) or document_in(*f))
    editing.add_sources("class", [File("Cedar/New.txt", prose("Cedar", 20_000).encode())])
    assert len(open_shelf("class").works) == 5
    assert len(read) == 1


def test_loose_essays_wait_for_their_authors():
    loose = [File(f"{name}.txt", prose(name, 100).encode()) for name in ("Alder", "Birch")]
    assert editing.add_sources("class", loose).unsigned == 2
    assert open_shelf("class").works == ()
    assert "until given an author" in open_shelf("class").notices[0]
    editing.name_after_files("class")
    assert open_shelf("class").authors == ("Alder", "Birch")


def test_essays_zipped_in_one_folder_can_be_named_after_their_files():
    files = [File(f"Year 9/{name}.txt", prose(name, 100).encode()) for name in ("Alder", "Birch")]
    editing.add_sources("class", [File("essays.zip", zipped(files))])
    editing.name_after_files("class", "Year 9")
    assert open_shelf("class").authors == ("Alder", "Birch")


def test_several_zips_are_each_a_corpus_or_an_author():
    wrapped = [File(f"2024/{path}", data) for path, data in essays()]
    flat = [
        File(f"{author}.zip", zipped([File("Home.txt", prose(author, 100).encode())]))
        for author in ("Cedar", "Damson")
    ]
    editing.add_sources("class", [File("last year.zip", zipped(wrapped)), *flat])
    assert open_shelf("class").authors == ("Alder", "Birch", "Cedar", "Damson")


def test_labels_are_taken_as_people_type_them():
    editing.add_sources("class", essays(), labels={"translator": "Garnett"})
    typed = {
        "author": " Zoe\u0301  Ash ",
        "year": " 1859",
        "tags": "sea, ,late,sea",
        "translator": " ",
    }
    editing.correct_works("class", {ids_on("class")["Alder at Spring"]: typed})
    first, second, *_ = open_shelf("class").works
    assert (first.author, first.year, first.tags) == ("Zoé Ash", 1859, ("sea", "late"))
    assert (first.translator, second.translator) == (None, "Garnett")


@pytest.mark.parametrize(
    "wrong", [{"year": "c. 1859"}, {"author": " "}, {"file": "x"}, {"title": "long" * 300}]
)
def test_one_bad_correction_stops_them_all(wrong):
    editing.add_sources("class", essays())
    before, (first, second, *_) = from_shelf("class"), ids_on("class").values()
    with pytest.raises(Refusal):
        editing.correct_works("class", {first: {"year": 1900}, second: wrong})
    assert from_shelf("class") == before


def test_a_work_removed_in_another_tab_is_not_mistaken_for_its_neighbour():
    editing.add_sources("class", essays())
    gone = ids_on("class")["Alder at Spring"]
    editing.remove_works("class", [gone])
    with pytest.raises(Refusal, match="just been removed"):
        editing.correct_works("class", {gone: {"author": "Cedar"}})


def test_a_trim_can_be_undone_and_done_again():
    editing.add_sources("class", [File("Alder/Book.txt", book(1))])
    [work] = ids_on("class").values()
    trimmed = open_shelf("class").works[0].text
    assert "Gutenberg" not in trimmed
    editing.correct_works("class", {work: {"restored": list(survey("class").works[work].trimmed)}})
    assert open_shelf("class").works[0].text.split() == book(1).decode().split()
    editing.correct_works("class", {work: {"restored": ""}})
    assert open_shelf("class").works[0].text == trimmed


def test_mixed_in_works_keep_their_originals_and_outlive_their_shelf():
    editing.add_sources("class", essays(), labels={"tags": "2024"})
    editing.mix_in("both", "class", authors=["Birch"])
    editing.mix_in("both", "federalist", authors=["Jay"])
    shelves.delete_shelf("class")
    both = open_shelf("both")
    assert [(w.author, w.tags) for w in both.works] == [("Birch", ("2024",))] * 2 + [
        ("Jay", ())
    ] * 5
    assert [file.data for file in from_shelf("both").originals[:2]] == [
        f.data for f in essays()[2:]
    ]


def test_mixing_in_part_of_a_table_passes_on_none_of_the_rest():
    editing.add_sources("posts", [TABLE], COLUMNS)
    editing.mix_in("public", "posts", authors=["Ben"])
    assert [file.data for file in from_shelf("public").originals] == [b"A public remark."]


words = st.text(st.characters(categories=["L", "N", "S", "Ps", "Pe"]), min_size=1, max_size=12)
labels = st.fixed_dictionaries(
    {"author": words, "title": words, "tags": st.lists(words, max_size=3)}
    | {"year": st.none() | st.integers(-800, 2030), "disputed": st.booleans()}
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(labels, min_size=3, max_size=3))
def test_export_then_import_gives_the_same_shelf(corrections):
    editing.add_sources("class", [File("Alder/Book.txt", book(1)), TABLE], COLUMNS)
    ids = [entry.id for entry in from_shelf("class").works]
    editing.correct_works("class", dict(zip(ids, corrections, strict=True)))
    editing.correct_works(
        "class", {ids[0]: {"restored": list(survey("class").works[ids[0]].trimmed)}}
    )
    back = editing.add_sources(shelves.suggest_name("back"), [exported("class")]).shelf
    assert from_shelf(back) == from_shelf("class")


def test_an_exported_zip_opens_as_a_corpus_with_its_corrections(tmp_path):
    editing.add_sources("class", essays())
    editing.rename_author("class", "Alder", "Aspen")
    (path := tmp_path / "class.zip").write_bytes(exported("class").data)
    assert open_shelf(path).works == open_shelf("class").works
