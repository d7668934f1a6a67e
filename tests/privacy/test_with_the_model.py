"""Plain cases that need the model's tags."""

import pytest

from tests.privacy.marked import check_marked


@pytest.mark.parametrize(
    "marked",
    [
        "J'en ai parlé hier avec ⟦Nathalie Lemoine⟧, qui est d'accord.",
        "La cloche a été réparée hier. Bises, ⟦Maëlys⟧",
        "Ideas 5501234 and 5501298 are the same, says ⟦Rebecca Thornton⟧.",
        "Les trous de la rue Victor-Hugo sont dangereux, comme ceux de l'avenue Jean Jaurès.",
        "The estate is dark, Block 4 has no lights, Lamp 12 is out, and Gate 3 is jammed.",
    ],
)
def test_people_are_masked_but_not_numbers_or_streets(engine, marked):
    assert check_marked(engine, marked).status == "success"


def test_two_people_keep_their_own_numbers(engine):
    result = engine.anonymize("Laura Simmons rang David Kowalski, and David Kowalski thanked Laura Simmons.")
    assert result.anonymized_text == "[PERSONNE_1] rang [PERSONNE_2], and [PERSONNE_2] thanked [PERSONNE_1]."


@pytest.mark.parametrize("joint", [". ", ", "])
def test_a_name_at_the_end_of_a_long_text_is_masked(engine, joint):
    complaints = joint.join(f"Lamp {number} on the towpath has been dark all winter" for number in range(70))
    check_marked(engine, f"{complaints}{joint}so write to ⟦Rebecca Thornton⟧.", "PERSONNE")


def test_text_for_a_provider_is_masked_like_a_document(engine):
    text = "J'en ai parlé hier avec Nathalie Lemoine, au 06 39 98 12 34."
    (masked,) = engine.tools.masking.mask([["", text]])
    assert masked.texts == ["", "J'en ai parlé hier avec [PERSONNE_1], au [TELEPHONE_1]."]
    assert masked.names_unchecked is None


def test_contact_details_side_by_side_keep_their_own_types(engine):
    result = engine.anonymize("Je m'appelle Gaël Morvan, 06 98 76 54 32, gael.morvan@exemple.fr")
    assert result.anonymized_text == "Je m'appelle [PERSONNE_1], [TELEPHONE_1], [EMAIL_1]"
