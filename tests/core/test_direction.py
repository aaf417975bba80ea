from hypothesis import given
from hypothesis import strategies as st

from megakit.core.direction import contained
from megakit.core.text import Translator
from megakit.ui.charts import plain
from megakit.ui.nodes import h, to_html

HEBREW, OVERRIDE, OPEN, CLOSE = "שלום!", "\u202e", "\u2068", "\u2069"


def test_a_users_text_is_kept_apart_in_pages_sentences_and_charts():
    assert to_html(h("p", "Said: ", HEBREW, " 5")) == f"<p>Said: <bdi>{HEBREW}</bdi> 5</p>"
    assert to_html(h("option", f"a{OVERRIDE}b")) == "<option>ab</option>"
    assert f"{OPEN}{HEBREW}{CLOSE}" in Translator("en")("told.override", reason=HEBREW)
    assert plain(HEBREW) == f"{OPEN}{HEBREW}{CLOSE}"
    assert Translator("es")("told.text", text="Perú") == "Perú"


@given(st.text(f"aש{OVERRIDE}\u202c\u2067{OPEN}{CLOSE}"))
def test_nothing_in_a_text_reaches_past_its_end(text):
    depth = 0
    for letter in contained(text):
        depth += (letter in f"\u2067{OPEN}") - (letter == CLOSE)
        assert depth >= 0
        assert letter != OVERRIDE
    assert depth == 0
    assert list(filter(str.isalpha, contained(text))) == list(filter(str.isalpha, text))
