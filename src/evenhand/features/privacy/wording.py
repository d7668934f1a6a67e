"""What a result says about the masking, in the document's language. It never quotes the data."""

from collections.abc import Mapping

from evenhand.tools.masking.protocol import BIRTH_DATE, EntityType, Mention

_KINDS: dict[EntityType, tuple[str, str]] = {
    "PERSONNE": ("a person's name", "nom de personne"),
    "EMAIL": ("an e-mail address", "adresse électronique"),
    "TELEPHONE": ("a telephone number", "numéro de téléphone"),
    "ADRESSE": ("a home address", "adresse personnelle"),
    "IBAN": ("a bank account", "compte bancaire"),
    "IDENTIFIANT": ("a personal number or account", "numéro ou compte personnel"),
}


def explanation(mention: Mention, language: str) -> str:
    english, french = ("a date of birth", "date de naissance") if mention.source == BIRTH_DATE else _KINDS[mention.type]
    return f"Donnée personnelle\u00a0: {french}." if language == "fr" else f"Personal data: {english}."


def reasoning(counts: Mapping[EntityType, int], language: str, *, names_checked: bool) -> str:
    listed = ", ".join(f"{kind} ({count})" for kind, count in counts.items())
    if language == "fr":
        found = f"Données masquées\u00a0: {listed}." if counts else "Aucune donnée personnelle trouvée."
        return found if names_checked else f"{found} Le modèle n'a pas vérifié les noms et les adresses."
    found = f"Masked: {listed}." if counts else "No personal data was found."
    return found if names_checked else f"{found} The model did not check names and addresses."
