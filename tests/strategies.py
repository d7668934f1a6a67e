"""Texts for property tests: anything at all, with words that our rules know among it."""

from hypothesis import strategies as st

_KNOWN = [
    "We want a young salesman",
    "digital native",
    "able-bodied",
    "you are an idiot",
    "espèce de connard",
    "espe\u0300ce de c*nnard",
    "moins de 30 ans",
    "s a l e s m a n",
    "sales\u200bman",
    "<b>&amp;</b>",
    "İß ﬁ œ 😀",
    ". ",
    "\r\n",
    " ",
]

texts = st.lists(st.sampled_from(_KNOWN) | st.text(max_size=12), max_size=10).map(" ".join)
