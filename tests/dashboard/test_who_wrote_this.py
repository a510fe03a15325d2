import json
from dataclasses import replace
from threading import Event

import pytest

from quillprint.core.attribution.attributor import learn, learn_preliminary
from quillprint.core.attribution.evaluation import evaluate, examples
from quillprint.core.corpus.shelf_tokens import Passage
from quillprint.core.corpus.sources import open_shelf
from quillprint.dashboard.components.live_text import MAX_CHARACTERS
from quillprint.dashboard.components.text import percent
from quillprint.dashboard.views.who_wrote_this.examples import is_mostly, outcome
from tests.dashboard.pages import markup, press, settled, type_into, words_on
from tests.invented import FAVOURITES, invented_shelf, prose, write_folder
from tests.plays import play


@pytest.fixture(scope="module")
def shelf(invented_folder):
    return open_shelf(invented_folder)


def odds(app):
    rows = markup(app).xpath("//table[@class='qp-odds']//tr")
    return {row[0].text: row[2].text for row in rows}


def as_shown(attributor, text):
    return {a: percent(p) for a, p in attributor.attribute([text])[0].probabilities.items()}


def verdict(app):
    return markup(app).findtext(".//h2[@aria-live]")


def box(app):
    return app.session_state["pasted.text"][1]


def marked(app, side):
    return {
        span.text for span in markup(app).xpath(f"//div[@class='qp-marked']/*[@class='{side}']")
    }


def test_it_opens_on_an_example_judged_by_a_model_that_never_read_it(shelf, visit):
    passages, unread = examples(shelf)
    app = visit()
    assert box(app).split() == passages[0].text.split()
    assert f"from “{passages[0].title}”, by {passages[0].author}" in words_on(app)
    differing = 0
    for _ in shelf.authors:
        press(app, "Try a sentence")
        assert odds(app) == as_shown(unread, box(app))
        differing += odds(app) != as_shown(learn(shelf), box(app))
    assert differing


def test_an_edited_example_is_still_an_example_and_a_new_text_is_not(shelf, visit):
    app = visit()
    assert "This example" in words_on(type_into(app, "pasted", f"{box(app)} And more."))
    text = prose("Cedar", 15, "new")
    assert "This example" not in words_on(type_into(app, "pasted", text))
    assert odds(app) == as_shown(learn(shelf), text)


def test_a_text_gets_a_verdict_marked_words_and_like_passages(shelf, visit):
    app = type_into(visit(), "pasted", prose("Birch", 200, "new"))
    assert verdict(app) == "Birch"
    assert len(marked(app, "for") & set(FAVOURITES["Birch"])) >= 3
    assert marked(app, "name") == {"Marisol"}
    assert markup(app).find(".//cite").text_content().startswith("Birch at")
    assert not app.info
    assert app.query_params == {}


def test_any_two_authors_can_be_set_against_each_other(shelf, visit):
    app = visit(**{"for": "Alder", "against": "Cedar"})
    type_into(app, "pasted", "The sailor saw the engine and the old door.")
    assert "sailor" in marked(app, "for")
    assert "engine" in marked(app, "against")
    assert "For Cedar" in words_on(app)


def test_a_text_from_the_shelf_is_said_to_be(shelf, visit):
    work = shelf.works[4]
    assert work.title in type_into(visit(), "pasted", work.text[3000:3400]).info[0].value


def test_an_emptied_box_stays_empty_and_names_nobody(shelf, visit):
    app = press(visit(), "Write my own").run()
    assert (box(app), verdict(app)) == ("", "No words to judge")
    assert set(odds(app).values()) == {"33%"}


def test_an_enormous_text_is_refused_and_can_be_cleared(shelf, visit):
    app = type_into(visit(), "pasted", "a" * (MAX_CHARACTERS + 1))
    assert "characters long" in app.warning[0].value
    assert not press(app, "Write my own").warning


def test_markup_in_a_text_or_a_name_stays_text(visit, tmp_path):
    folder = write_folder(invented_shelf(words=600), tmp_path / "marked up")
    (folder / "Alder").rename(folder / "<img src=x>")
    typed = f'<script>"</script> {prose("Alder", 60, "new")}'
    app = type_into(visit(corpus=folder), "pasted", typed)
    assert "<img src=x>" in odds(app)
    assert markup(app).xpath("//img | //*[@class='qp-evidence']//script") == []
    assert markup(app).find_class("qp-marked")[0].text_content().split() == typed.split()


def test_one_author_gets_a_plain_message(visit):
    assert "only one author" in visit(only="Alder").warning[0].value


def test_one_work_each_is_given_as_the_reason_for_caution(shelf, visit, tmp_path):
    folder = write_folder(invented_shelf(works=1), tmp_path / "essays")
    assert "only one work" in words_on(visit(corpus=folder))
    assert "only one work" not in words_on(visit())


def test_a_model_that_cannot_be_fitted_says_why_and_the_classics_are_still_offered(visit, tmp_path):
    folder = write_folder(invented_shelf(works=1, words=10), tmp_path / "scraps")
    app = visit(corpus=folder)
    assert "too little text" in app.warning[0].value
    assert "Download the classics" in [button.label for button in app.button]


def test_the_forests_show_their_evidence_and_their_record_beside_the_defaults(shelf, visit):
    records = [evaluate(shelf, False, model).by_length["50"] for model in ("quillprint", "forests")]
    app = type_into(visit(judge="Word-bag forests"), "pasted", prose("Cedar", 100, "new"))
    assert len(marked(app, "for") & set(FAVOURITES["Cedar"])) >= 3
    assert "cannot tell an outsider" in words_on(app)
    notes = [p.text for p in markup(app).find_class("qp-note") if "unread works:" in (p.text or "")]
    for note, card in zip(notes, records, strict=True):
        assert f"{card.accuracy:.0%} at 50 words" in note


def test_only_a_server_that_may_be_written_offers_the_classics(shelf, visit, hosted, monkeypatch):
    assert "Download the classics" not in [button.label for button in visit().button]
    monkeypatch.setenv("QUILLPRINT_WRITABLE", "1")
    assert "Download the classics" in [button.label for button in visit().button]


def upload(app, *files):
    app.file_uploader[0].set_value([(name, text.encode(), "text/plain") for name, text in files])
    assert not app.run().exception
    return app


def test_a_batch_keeps_empty_rows_and_goes_on_past_a_bad_file(visit):
    table = f'id,text\na,"{prose("Alder", 200, "new")}"\nb,\n'
    essay = prose("Cedar", 200, "new")
    app = upload(visit(ask="Many texts"), ("t.csv", table), ("bad.docx", "no"), ("e.txt", essay))
    rows = app.dataframe[0].value
    assert list(rows["id"]) == ["a", "b", "bad.docx", "e.txt"]
    assert list(rows["verdict"]) == ["Alder", "No words to judge", "Could not be read", "Cedar"]
    assert list(rows["probability"]) == [">99%", "", "", ">99%"]
    assert "docx" in app.warning[0].value


def test_a_table_whose_texts_cannot_be_told_asks_for_the_column(visit):
    table = f'left,right\n"{prose("Alder", 200, "new")}","{prose("Birch", 200, "new")}"\n'
    app = upload(visit(ask="Many texts"), ("t.csv", table))
    app.selectbox("column").set_value("right").run()
    assert list(app.dataframe[0].value["verdict"]) == ["Birch"]


def test_the_verdicts_column_has_room_for_the_longest(visit):
    table = upload(visit(ask="Many texts"), ("e.txt", prose("Damson", 1000))).dataframe[0]
    (verdict,) = table.value["verdict"]
    letter = 6.5  # pixels, on average, in the table's face
    assert len(verdict) > 30
    assert json.loads(table.proto.columns)["verdict"]["width"] > letter * len(verdict)


def test_the_figure_beside_an_outsider_is_the_chance_of_one(shelf, visit):
    text = prose("Damson", 1000)
    (result,) = learn(shelf).attribute(text)
    row = upload(visit(ask="Many texts"), ("e.txt", text)).dataframe[0].value.iloc[0]
    assert row["verdict"].startswith("None of these authors")
    assert row["probability"] == percent(result.outsider)
    assert replace(result, outsider=0.7).probability == 0.7


def test_an_example_says_whether_the_model_got_it(shelf, visit):
    assert "It got this one right" in words_on(visit())
    passages, unread = examples(shelf)
    (result,) = unread.attribute(passages[0].text)
    missed = outcome(passages[1], result)
    assert f"by {passages[1].author}" in missed and "got this one wrong" in missed


def test_a_tables_names_stand_beside_its_verdicts(visit):
    table = f'name,text\nAnn Lee,"{prose("Alder", 200, "new")}"\n'
    rows = upload(visit(ask="Many texts"), ("t.csv", table)).dataframe[0].value
    assert list(rows.iloc[0, :3]) == ["1", "Ann Lee", "Alder"]


def test_a_play_can_be_judged_act_by_act(visit):
    app = upload(visit(ask="Many texts"), ("play.txt", play("Cedar", "Alder")))
    assert len(app.dataframe[0].value) == 1
    rows = app.radio("each").set_value("act").run().dataframe[0].value
    assert list(rows["verdict"]) == ["Cedar", "Alder"]


def test_punctuation_can_be_ignored_and_its_absence_is_pointed_out(shelf, visit):
    bare = prose("Birch", 200, "new").replace(".", "")
    assert "unlike the shelf's" in words_on(type_into(visit(), "pasted", bare))
    app = type_into(visit(no_punctuation="true"), "pasted", bare)
    assert verdict(app) == "Birch"
    assert "unlike the shelf's" not in words_on(app)


def test_an_example_without_spaces_is_recognised_in_the_box():
    example = Passage("Lin", "Rain", "那天晚上我们在河边坐了很久说起将来的事情")
    assert is_mostly(f"{example.text}然后", example)
    assert not is_mostly("早上他一个人走到山上去看远处的海和船", example)


def test_a_sample_answers_until_the_whole_shelf_is_learned(visit, tmp_path, monkeypatch):
    folder, finish = write_folder(invented_shelf(words=3050), tmp_path / "large"), Event()

    def slowly(*arguments, **settings):
        finish.wait(60)
        return learn(*arguments, **settings)

    monkeypatch.setattr("quillprint.core.attribution.attributor._PRELIMINARY_WORDS", 6000)
    monkeypatch.setattr("quillprint.dashboard.views.who_wrote_this.one_text.learn", slowly)
    app, text = visit("phrases", corpus=folder), prose("Birch", 12, "new")
    app.session_state["pasted.text"] = 1, text
    app.switch_page("views/who_wrote_this/who_wrote_this.py").run()
    assert "answers come from a sample" in words_on(app)
    assert odds(app) == as_shown(learn_preliminary(open_shelf(folder)), text)
    finish.set()
    assert "answers come from a sample" not in words_on(settled(app))
    assert odds(app) == as_shown(learn(folder), text)
