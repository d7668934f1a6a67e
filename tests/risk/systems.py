"""Descriptions that the heads were not fitted to."""

HIRING = "Our recruitment software scores incoming CVs and ranks the job applicants for the hiring manager."
CREDIT = (
    "A model scores each customer's creditworthiness from their income and debts, and the bank refuses loans on it."
)
MEDICAL = "A medical device analyses patients' CT scans to detect lung cancer and alerts the radiologist."
CHATBOT = "A chatbot built on a large language model answers our customers' questions about their broadband contract."
SPAM = "A spam filter checks incoming email and moves junk messages to quarantine."
FRENCH = "Un logiciel de recrutement note les CV et classe les candidats avant l'entretien d'embauche."
RECIPE = "Peel the potatoes, boil them for a quarter of an hour and mash them with butter."
