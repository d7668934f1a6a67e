"""What is found without the model, so that no case hangs on its scores."""

from itertools import product

import pytest
from stdnum.iso7064 import mod_97_10

from evenhand import Evenhand
from tests.privacy.marked import check_marked

MASKED = {
    "TELEPHONE": [
        "Depuis 2019, on me joint au ⟦02 61 91 44 07⟧ avant 9 h.",
        "Mon portable : ⟦0639981234⟧.",
        "⟦06.39.98.12.34⟧ ou ⟦06-39-98-12-35⟧ ou ⟦06/39/98/12/36⟧",
        "⟦06 39 98 12 34⟧ ⟦06 39 98 12 35⟧",
        "⟦06 39 98 12 34⟧ / ⟦02 61 91 44 07⟧",
        "⟦06 01 02 03 04⟧ 2 fois par jour",
        "⟦06 12 03 20 24⟧",
        "⟦06.12.03.20.24⟧",
        "⟦06.12.03 20 24⟧",
        "⟦06 39 98 12 14⟧ h merci",
        "Ouvert 9h-12h ⟦06 39 98 12 34⟧ 14h-18h",
        "29770 ⟦06 39 98 12 34⟧",
        "(⟦06 39 98 12 34⟧)",
        "tel⟦0639981234⟧merci",
        "⟦+33 (0)6 39 98 12 34⟧",
        "⟦(+33) 6 39 98 12 34⟧",
        "⟦0033 6 39 98 12 34⟧",
        "⟦+33639981234⟧",
        "⟦6 39 98 12 34⟧",
        "⟦02 6191 44 07⟧ ou ⟦0261 91 44 07⟧",
        "⟦063 998 12 34⟧",
        "⟦0 6 3 9 9 8 1 2 3 4⟧",
        "⟦06 . 39 . 98 . 12 . 34⟧",
        "⟦06_39_98_12_34⟧",
        "⟦06*39*98*12*34⟧",
        "⟦06 39 98\n12 34⟧",
        "⟦O6 39 98 l2 3O⟧",
        "⟦06\u00a039\u202f98\u200b12\u201334⟧",
        "⟦\uff10\uff16\uff13\uff19\uff19\uff18\uff11\uff12\uff13\uff14⟧",
        "⟦zéro six trente-neuf quatre-vingt-dix-huit douze soixante et onze⟧",
        "⟦zéro six, trente neuf, quatre vingt dix huit, zéro deux, dix⟧",
        "⟦zero 6 39 98 douze 34⟧ merci",
        "It is ⟦oh seven seven double oh nine hundred one two three⟧.",
        "⟦07700 900123⟧ or ⟦020 7946 0321⟧ or ⟦(0113) 496 0123⟧",
        "⟦+44 7700 900123⟧ 3 times",
        "⟦(415) 555-0132⟧ or ⟦1-202-555-0175 ext. 12⟧",
        "Call me on ⟦555-0132⟧.",
        "⟦0470 12 34 56⟧ ou ⟦02 123 45 67⟧ ou ⟦+221 77 123 45 67⟧",
    ],
    "EMAIL": [
        "Écrivez à ⟦léa.morvan+mairie@example.fr⟧.",
        "l'adresse d'⟦anne@example.org⟧",
        "<⟦s.o'neill@mail.example.co.uk⟧>",
        "⟦anne@example.org⟧.Merci",
        "⟦ANNE@EXAMPLE.ORG⟧",
        "⟦a@example.org⟧ ⟦b@example.org⟧ ⟦c@example.org⟧",
        "Text ⟦07700900123@text.example.net⟧, and wait.",
        "⟦anne [at] example [dot] org⟧",
        "⟦anne.roy(at)example.org⟧",
        "⟦anne arobase example point fr⟧",
        "mon mail c'est ⟦anne point roy arobase mon-site point fr⟧ merci",
        "⟦anne dot roy at example dot co dot uk⟧",
        "⟦anne.roy at example.org⟧",
        "⟦anne @ example . org⟧",
        "⟦anne.roy chez orange point fr⟧",
        "⟦anneroy29 at gmail⟧",
        "⟦anne@gmail,com⟧",
        "⟦anne AT example DOT org⟧",
    ],
    "IBAN": [
        "IBAN ⟦FR76 3000 6000 0112 3456 7890 189⟧ merci",
        "⟦fr7630006000011234567890189⟧",
        "⟦FR14 2004 1010 0505 0001 3M02 606⟧",
        "⟦BE68 5390 0754 7034⟧ POUR MOI",
        "⟦GB82WEST12345698765432⟧ failed again",
        "Mistyped: ⟦FR76 3000 6000 0112 3456 7890 18⟧ et voilà",
        "RIB ⟦30006 00001 12345678901 89⟧",
        "Sort code ⟦12-34-56⟧, account number ⟦12345678⟧.",
    ],
    "IDENTIFIANT": [
        "Je suis née le ⟦3 mars 1961⟧ et j'ai voté le 15 mars 2020.",
        "Né(e) le : ⟦1er janv. 1975⟧",
        "Mon fils est ne le ⟦12.06.14⟧.",
        "Née à Saint-Brieuc (22) le ⟦28/02/1990⟧, je vis ici.",
        "Date de naissance\u00a0: ⟦07 11 1958⟧",
        "Il est né un ⟦14 juillet⟧.",
        "DOB ⟦03/04/1980⟧, appointment 05/06/2026",
        "D.O.B.: ⟦1980-04-03⟧",
        "dob ⟦03041980⟧",
        "I was born in Leeds on the ⟦3rd of April, 1980⟧.",
        "Her date of birth is ⟦April 3, 1980⟧.",
        "born ⟦12-Jan-1999⟧",
        "⟦2 84 05 29 003 042 17⟧",
        "⟦184052A00304217⟧",
        "⟦4111 1111 1111 1111⟧ or ⟦5555555555554444⟧ or ⟦3782 822463 10005⟧",
        "La Clio ⟦GH-482-KL⟧, la ⟦gh482kl⟧ et la ⟦4821 XY 29⟧ gênent.",
        "The van ⟦LD19 KTX⟧ is back.",
        "Le véhicule immatriculé ⟦gh 482 kl⟧ gêne, et sa plaque est ⟦ab 123 cd⟧.",
        "Le code du portail est ⟦4521B⟧, and the gate code is ⟦7788⟧.",
        "Mon n° de dossier CAF : ⟦4458812 K⟧, ma carte de bus n°⟦00458812⟧.",
        "⟦QQ 12 34 56 C⟧ and ⟦078-05-1120⟧",
        "Mon numéro d'allocataire est ⟦1234567⟧.",
        "Passeport n° ⟦19AB12345⟧ perdu, passeport n°⟦19AB12346⟧ aussi.",
        "My NHS number is ⟦943 476 5919⟧.",
        "From ⟦192.0.2.44⟧.",
        "Suivez ⟦@anne_roy29⟧ ou ⟦https://www.facebook.com/anne.roy.29⟧, snap : ⟦anneroy29⟧",
    ],
    "ADRESSE": [
        "Je suis au ⟦14 ter, rue du Général de Gaulle, 29100 Douarnenez⟧ depuis mai.",
        "J'habite ⟦rue des Ajoncs⟧ et le bruit est constant.",
        "j'habite au ⟦3 impasse des mouettes⟧ depuis 2010",
        "Mon voisin du ⟦8 avenue du 8 Mai 1945⟧ brûle ses déchets.",
        "⟦Appartement 12, bâtiment B, 5 allée des Pins⟧ à Quimper",
        "⟦27 bd Voltaire\n75011 Paris⟧",
        "Nous habitons au ⟦lieu-dit Kerlaouen⟧.",
        "Je vis en face de l'école, au ⟦4 place de l'Église⟧.",
        "I live at ⟦Flat 2, 31 Orchard Close, Leeds LS6 2AB⟧ with my son.",
        "Elle ne va plus à la pharmacie depuis le ⟦9 rue des Saules⟧.",
        "I live on ⟦Tanner Street⟧ and it floods.",
        "Send it to ⟦1420 N. Maple Ave, Springfield, IL 62704⟧.",
        "i live at ⟦9 mill lane⟧ and it floods",
        "Je suis au ⟦3 imp. des Lilas⟧, lui au ⟦12 r. Pasteur⟧ et elle au ⟦7 pl. de la République⟧.",
        "She lives at ⟦12 The Crescent, York⟧.",
        "En face de l'école, au ⟦12 rue Pasteur⟧, ma mère ne dort plus.",
        "The man opposite the library, at ⟦20 High Street⟧, burns tyres.",
    ],
    "PERSONNE": [
        "Merci à Mme ⟦Le Goff⟧ et à M. ⟦Jean-Pierre Le Bihan⟧.",
        "Voyez madame ⟦de Rochebrune⟧ ou Mme ⟦Guivarc'h⟧.",
        "ma fille ⟦nolwenn⟧ a peur et mon voisin rale",
        "il manque un banc. ⟦erwan kermarrec⟧",
        "Ma petite-fille ⟦Maïwenn⟧ tombe.",
        "Dr ⟦O'Sullivan⟧ and Cllr ⟦Okafor⟧ agreed.",
        "je m'appelle ⟦soizic⟧ et je suis contre",
        "Il faut des bancs.\nCordialement,\n⟦Maëlys Tanguy⟧",
        "Mme ⟦Rose Petit⟧ veut un petit jardin rose. ⟦Rose⟧ a raison.",
        "mme ⟦le bihan⟧ est venue avec M. ⟦le Guellec⟧ et madame ⟦de kersauson⟧",
        "madame ⟦kerloch⟧ m'a dit que mr ⟦tanguy⟧ t'attend",
        "Nom : ⟦MARTIN⟧ Prénom : ⟦Claire⟧ Ville : Audierne",
        "Voyez M ⟦Tanguy⟧ demain. M. ⟦Ville⟧ : je suis contre.",
        "Name: ⟦Priya Raman⟧ Email: none",
        "Un monsieur ⟦Tanguy⟧ a appelé. MS ⟦JONES⟧ TOO.",
        "M. ⟦Hugo⟧ déplore l'état de la rue Victor Hugo.",
    ],
}

KEPT = [
    "Le conseil du 3 mars 1961 et la réunion du 03/04/2026.",
    "Notre association est née le 3 mars 1961, et le projet est né le 2 mai 2020.",
    "The club was born on 4 May 1998.",
    "Les enfants nés avant le 1er janvier 2020 ou nés en 2021.",
    "People born on or after 6 April 1960 must wait.",
    "Le poète est né le 26 février 1802.",
    "La date de naissance est à fournir avant le 12/05/2026.",
    "Le 03/04/2025 à 18h30, puis le 01.02.2026 10:00, et du 01-02-2024 au 05-06-2024.",
    "Open 08.30-12.30 / 14.00-17.00 from 2024-01-05.",
    "Un budget de 1 250 000 000 €, soit 2 500 000,50 euros, ou £1,200,000.",
    "Les codes postaux 06000 06100 et 29770, LS6 2AB.",
    "En 2019 2020 2021 2022, puis 2023-2024.",
    "Ideas 5501234 and 5501298 are the same.",
    "SIRET 552 100 554 00013, dossier n° 0123456789, ISBN 978-2-07-036822-8.",
    "Appelez le 15, le 112 ou le 3949.",
    "Les lignes 1, 2, 3, 4, 5, 6, 7 et 8, et un deux trois soleil.",
    "See https://example.org/ideas/0612345678 or look at example.com, available at gov.uk.",
    "Je suis chez Orange, et lui chez Free. Meet @ 5.",
    "Merci @MairieDeQuimper.",
    "La RD 784 et la loi 2016-1321, article L2121-29, de 100 km.",
    "Les nids-de-poule de la rue Victor-Hugo et de l'avenue du Docteur Roux.",
    "La mairie, 12 quai Jean Jaurès, ferme à midi.",
    "The library at 20 High Street is shut, and so is Mill Lane.",
    "J'habite à Audierne depuis 12 ans et il manque 3 places de parking et 1 place pour les vélos.",
    "It is a 10 minute walk on a 2 way street.",
    "Le docteur de Plouhinec va à Notre Dame de Lorette.",
    "Monsieur le Maire, Madame la Présidente, Madame, Monsieur,",
    "Merci.\nCordialement,\nUn habitant",
    "Monsieur le commissaire-enquêteur, Madame la Sous-Préfète, monsieur le conciliateur, madame la maire-adjointe,",
    "Un monsieur alcoolisé cherche un professeur agrégé ou un docteur généraliste.",
    "Proficient in MS Word, MS Excel and MS SQL.",
    "Company name: Acme Widgets. Project name: Apollo.",
    "Version 10.2.14.1 is out.",
    "Posez une plaque de 300 kg, ou une plaque de 120 cm.",
]


@pytest.mark.parametrize(("kind", "marked"), [(kind, text) for kind, texts in MASKED.items() for text in texts])
def test_personal_data_is_masked_exactly(rules_only, kind, marked):
    check_marked(rules_only, marked, kind)


@pytest.mark.parametrize(("kind", "marked"), [(kind, text) for kind, texts in MASKED.items() for text in texts])
def test_doubled_spaces_hide_nothing(rules_only, kind, marked):
    check_marked(rules_only, marked.replace(" ", "  "), kind)


@pytest.mark.parametrize("text", KEPT)
def test_look_alikes_stay(rules_only, text):
    assert rules_only.anonymize(text).anonymized_text == text


def test_the_model_does_not_draw_the_word_before_an_address_into_it(engine):
    assert engine.anonymize("j'habite au 12 rue des Lilas").anonymized_text == "j'habite au [ADRESSE_1]"


def test_a_word_that_would_also_pass_the_checksum_is_not_drawn_into_an_iban(rules_only):
    words = ("".join(letters) for letters in product("ABCDEFGHIJ", repeat=3))
    word = next(word for word in words if mod_97_10.is_valid(f"WEST12345698765432{word}GB82"))
    check_marked(rules_only, f"Pay ⟦GB82WEST12345698765432⟧ {word} today.", "IBAN")


def test_other_countries_can_be_added(rules_only, tmp_path):
    text = "Voici le 612 34 56 78."
    spanish = Evenhand({"language": rules_only.tools.language}, phone_regions="fr, es", model_dir=tmp_path)
    assert spanish.anonymize(text).anonymized_text == "Voici le [TELEPHONE_1]."
    assert rules_only.anonymize(text).anonymized_text == text


def test_a_mistyped_country_is_an_error_not_a_silent_miss(make_engine):
    result = make_engine(phone_regions="FE").anonymize("06 39 98 12 34")
    assert (result.status, result.anonymized_text) == ("failed", None)
    assert "'FE'" in result.errors[0]


def test_a_name_that_an_address_spells_out_is_masked(rules_only):
    check_marked(rules_only, "From: ⟦Oona Vasquez⟧ <⟦ov@example.org⟧>")
    check_marked(rules_only, "Ask ⟦Tugdual⟧: ⟦tugdual.morvan@example.org⟧")
    check_marked(rules_only, "Écrivez à Quimper : ⟦ville.quimper@example.org⟧")
