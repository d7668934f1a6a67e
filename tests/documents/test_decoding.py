import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.core.errors import InputError
from evenhand.documents.decoding import decode
from evenhand.documents.options import ReadOptions
from evenhand.documents.reading import read_stream
from tests.documents.files import documents, saved

LAST = "« Égalité\u00a0» : l’école coûte 5 €"


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([1, 300]),
)
def test_any_unicode_text_is_decoded_exactly(text, encoding, times):
    assert decode((text * times).encode(encoding), "t") == text * times


@pytest.mark.parametrize("text", ["é", "Été", "CAFÉ\u00a0! Déjà vu", "«\u00a0marché\u00a0»", "l’œuf à 2 €"])
def test_short_windows_texts(tmp_path, text):
    assert decode(text.encode("cp1252"), "t") == text
    assert documents(saved(tmp_path, "t.csv", f"text\n{text}", "cp1252"))[0].text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_can_be_far_below_the_head(tmp_path, encoding):
    content = "text\n" + f"{'A night bus. ' * 80}\n" * 200 + LAST
    assert documents(saved(tmp_path, "t.csv", content, encoding))[-1].text == LAST


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("shift", range(4))
def test_a_long_file_is_read_wherever_its_sample_ends(tmp_path, encoding, shift):
    text = "é😀" * 400
    content = "\ufefftext" + "\n" * shift + f"\n{text}" * 60
    assert {found.text for found in documents(saved(tmp_path, "t.csv", content, encoding))} == {text}


@pytest.mark.parametrize(("head", "tail"), [("utf-8", "cp1252"), ("cp1252", "utf-8")])
@pytest.mark.parametrize("rows", [1, 200])
def test_a_row_that_another_encoding_garbles_says_so(tmp_path, head, tail, rows):
    first, notes = "Une idée pour l'été. " * 50 + "Merci", []
    content = ("text\n" + f"{first}\n" * rows).encode(head) + LAST.encode(tail)
    found = documents(saved(tmp_path, "t.csv", content), notify=notes.append)
    garbled = [document.text not in (first, LAST) for document in found]
    assert [bool(document.warnings) for document in found] == garbled
    assert (len(found), sum(garbled), len(notes)) == (rows + 1, 1, 1)
    assert "mixes UTF-8 and Windows-1252" in notes[0]


@pytest.mark.parametrize("encoding", ["mac-roman", "utf-16-le", "utf-32"])
def test_another_encoding_is_refused_with_the_remedy(tmp_path, encoding):
    with pytest.raises(InputError, match="save it as UTF-8"):
        documents(saved(tmp_path, "t.csv", "text\nTrès bonne idée, ça plaît\n", encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_rows_that_come_down_a_pipe(encoding):
    ours, theirs = os.pipe()
    with os.fdopen(theirs, "wb") as sender:
        sender.write(f'{{"text": "{LAST}"}}\n'.encode(encoding))
    with os.fdopen(ours, "rb") as stream:
        assert [source.document.text for source in read_stream(stream, "pipe", ReadOptions())] == [LAST]
