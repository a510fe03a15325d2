import io
import json

import numpy as np
import pytest
from lxml import etree
from PIL import Image, ImageColor, ImageDraw

from quillprint.core.errors import Refusal
from quillprint.core.signature.drawing import to_png, to_poster, to_svg
from quillprint.core.signature.layout import lay_out
from quillprint.core.signature.look import PALETTES, Look
from quillprint.core.signature.signatures import Mark, Signature
from quillprint.core.signature.silhouettes import built_in_silhouette, room_in
from quillprint.core.signature.typefaces import built_in_font, letters, read_font, sized
from tests.invented import COMMON


def signature(words, author="Austen"):
    marks = [Mark(word, 1 / rank, 2, 1, (word,)) for rank, word in enumerate(words, 1)]
    return Signature(author, tuple(marks), (Mark("face", -1, 1, 2, ("face",)),), "english")


ENGLISH = signature(list(dict.fromkeys(COMMON)))


def test_words_shrink_with_weight_and_favoured_and_avoided_stay_apart():
    cloud = lay_out(ENGLISH)
    assert [placed.word for placed in cloud.words] == [mark.word for mark in ENGLISH.favoured]
    assert cloud.words[0].size > cloud.words[5].size > cloud.words[-1].size
    assert [placed.word for placed in lay_out(ENGLISH, avoided=True).words] == ["face"]


def test_at_print_size_words_stay_in_the_silhouette_and_off_each_other():
    cloud, scale = lay_out(signature([a + b for a in COMMON[-15:] for b in COMMON[-12:]])), 3
    size = (cloud.width * scale, cloud.height * scale)
    ink = np.zeros(size[::-1], np.uint8)
    for word in cloud.words:
        sheet, font = Image.new("1", size), sized(cloud.font, word.size * scale)
        ImageDraw.Draw(sheet).text((word.x * scale, word.y * scale), word.word, 1, font, "ls")
        ink += np.asarray(sheet)
    room = room_in(Image.open(io.BytesIO(cloud.silhouette))).repeat(scale, 0).repeat(scale, 1)
    assert len(cloud.words) > 120
    assert ink.max() == 1
    assert ink[~room].sum() < 0.001 * ink.sum()


def test_a_png_is_transparent_and_says_where_it_came_from():
    picture = Image.open(io.BytesIO(to_png(lay_out(ENGLISH), 900, {"seed": 3})))
    assert max(picture.size) == 900
    assert picture.getchannel("A").getextrema() == (0, 255)
    assert json.loads(picture.info["Comment"]) == {"seed": 3}


def test_a_poster_has_the_shape_of_a4():
    assert sorted(Image.open(io.BytesIO(to_poster(lay_out(ENGLISH), 297))).size) == [210, 297]


def test_an_enormous_picture_is_refused():
    with pytest.raises(Refusal, match="7016"):
        to_png(lay_out(ENGLISH), 100_000)


def test_markup_stays_text_in_an_svg():
    cloud = lay_out(signature(["a<b", "r&d"], author="</title><script>\x01"))
    svg = etree.fromstring(to_svg(cloud, {"shelf": "<x>"}))
    assert [node.text for node in svg.findall("{*}text")] == ["a<b", "r&d"]
    assert svg.find(".//{*}script") is None


@pytest.mark.parametrize("word", ["château", "größer", "сердце", "θάλασσα"])
def test_every_letter_is_drawn_even_if_the_chosen_font_lacks_it(word):
    cloud = lay_out(signature([word]), look=Look(font=built_in_font("Baskerville")))
    assert cloud.words[0].word == word
    assert set(word) <= letters(cloud.font)


def test_a_script_that_no_font_has_is_refused_and_not_boxed():
    with pytest.raises(Refusal, match="Supply a font"):
        lay_out(signature(["猫", "犬"]))


def test_a_word_can_be_left_out_and_an_empty_cloud_is_still_a_picture():
    cloud = lay_out(signature(["rude"]), look=Look(omit=("Rude",)))
    assert cloud.words == ()
    assert max(Image.open(io.BytesIO(to_png(cloud, 100))).size) == 100


@pytest.mark.parametrize("data", [b"", b"not a font", built_in_font("Garamond")[:9000]], ids=len)
def test_a_broken_font_is_refused(data):
    with pytest.raises(Refusal, match=r"mine\.ttf"):
        read_font("mine.ttf", data)


@pytest.mark.parametrize("author", ["Austen", "Jane Austen", "AUSTEN, Jane"])
def test_an_author_gets_a_fitting_silhouette_however_named(author):
    assert Look().silhouette_for(author) == built_in_silhouette("teapot")


def test_every_colour_stands_out_from_light_and_dark_grounds():
    def luminance(colour):  # as WCAG 2 defines it, plus the flare term of its contrast ratio
        rgb = np.array(ImageColor.getrgb(colour)) / 255
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    for colour in {colour for palette in PALETTES.values() for colour in palette}:
        assert 3 * luminance("#222222") < luminance(colour) < luminance("#f5f0e6") / 3, colour
