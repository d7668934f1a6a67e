"""What the author of a contribution is told."""

MODEL_FINDINGS = {
    "attack": {
        "en": ("These words insult or demean someone.", "Say what you disagree with, without judging the person."),
        "fr": ("Ces mots insultent ou rabaissent quelqu'un.", "Dites ce que vous contestez, sans juger la personne."),
    },
    "threat": {
        "en": ("These words can be read as a threat or a wish for harm.", "Remove anything that could intimidate."),
        "fr": (
            "Ces mots peuvent se lire comme une menace ou un appel à nuire.",
            "Retirez tout ce qui peut intimider.",
        ),
    },
    "discrimination": {
        "en": (
            "These words demean or exclude people for who they are.",
            "Describe the facts, without blaming a group.",
        ),
        "fr": (
            "Ces mots rabaissent ou excluent des personnes pour ce qu'elles sont.",
            "Décrivez les faits, sans mettre en cause un groupe.",
        ),
    },
    "spam": {
        "en": ("This reads as advertising or canvassing.", "Remove the offer or the promotional link."),
        "fr": (
            "Ce passage s'apparente à de la publicité ou à du démarchage.",
            "Retirez l'offre ou le lien promotionnel.",
        ),
    },
    "off_topic": {
        "en": ("This does not seem to bear on the subject of the consultation.", "Say how it concerns the community."),
        "fr": (
            "Ce texte ne semble pas porter sur le sujet de la consultation.",
            "Précisez en quoi il concerne la collectivité.",
        ),
    },
}

REPHRASE = {"en": "Remove or rephrase these words.", "fr": "Retirez ou reformulez ces mots."}

VERDICTS = {
    "accept": {
        "en": "Nothing was found that goes against the charter.",
        "fr": "Rien de contraire à la charte n'a été relevé.",
    },
    "review": {
        "en": "A moderator will read this contribution before it is published.",
        "fr": "Cette contribution sera relue par la modération avant sa publication.",
    },
    "reject": {
        "en": "This contribution cannot be published as it stands.",
        "fr": "Cette contribution ne peut pas être publiée en l'état.",
    },
}

UNREAD = {
    "en": "Part of it could not be checked automatically.",
    "fr": "Une partie n'a pas pu être vérifiée automatiquement.",
}

NO_CATEGORY = {"en": "Spam is given no category.", "fr": "Un message indésirable ne reçoit pas de catégorie."}

AT_FAULT = {"en": "{clause} In question: {words}.", "fr": "{clause} En cause\u00a0: {words}."}
