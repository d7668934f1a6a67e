import random

from evenhand.store.queue.similarity import alike, bands, shingles


def test_punctuation_and_spacing_do_not_count_but_emoji_do():
    assert bands(shingles("non, merci !"), "") == bands(shingles("non  merci"), "")
    assert not alike(shingles("👍"), shingles("👎"))
    assert not alike(shingles("oui"), shingles("non"))
    assert alike(shingles("?"), shingles("!!"))


def test_near_duplicates_share_a_band_and_other_texts_do_not():
    chance = random.Random(3)

    def words(count):
        return ["".join(chance.choices("abcdefghilmnoprstu", k=chance.randint(2, 9))) for _ in range(count)]

    for _ in range(100):
        text = words(chance.choice([30, 300, 1000]))
        own, signed, other = (shingles(" ".join(each)) for each in (text, text + words(2), words(len(text))))
        assert (alike(own, signed), alike(own, other)) == (True, False)
        assert set(bands(own, "")) & set(bands(signed, ""))
        assert not set(bands(own, "")) & {*bands(other, ""), *bands(own, "another verdict")}
