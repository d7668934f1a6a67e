import pytest

ROOT = "/api/v1/validate"
HOUSING = {"title": "Loyers", "body": "Il faut construire des logements sociaux, les loyers sont trop chers."}
INSULT = {"title": "Le maire", "body": "Ferme ta gueule, espèce de connard."}


def test_validate_joins_the_charter_and_the_category(api):
    whole = api.post(ROOT, json=HOUSING | {"category": "culture"}).json()
    charter = api.post(f"{ROOT}/charter", json=HOUSING).json()
    category = api.post(f"{ROOT}/classify", json=HOUSING | {"current_category": "culture"}).json()
    assert (whole["is_valid"], whole["category"], whole["original_category"]) == (True, "logement", "culture")
    assert whole["reasoning"] == f"Charter: {charter['reasoning']} | Category: {category['reasoning']}"
    assert whole["confidence"] == pytest.approx(min(charter["confidence"], category["confidence"]), abs=0.02)


def test_a_batch_counts_its_results(api):
    items = [HOUSING | {"id": "a"}, INSULT | {"id": "b"}, {"id": "c", "title": "", "body": ""}]
    answer = api.post(f"{ROOT}/batch", json={"items": items}).json()
    assert [(result["id"], result["is_valid"]) for result in answer["results"]] == [
        ("a", True),
        ("b", False),
        ("c", False),
    ]
    assert answer["results"][1]["violations"]
    assert (answer["total"], answer["valid_count"], answer["invalid_count"]) == (3, 1, 2)


@pytest.mark.parametrize("size", [0, 51])
def test_a_batch_has_1_to_50_items(api, size):
    assert api.post(f"{ROOT}/batch", json={"items": [HOUSING | {"id": "a"}] * size}).status_code == 400


@pytest.mark.parametrize("provider", ["nobody", "gemini"])
def test_a_provider_that_is_unknown_or_not_enabled_is_400(api, provider):
    assert api.post(ROOT, json=HOUSING | {"provider": provider}).status_code == 400


def test_categories_and_health(api):
    answer = api.get(f"{ROOT}/categories").json()
    assert len(answer["categories"]) == 7
    assert list(answer["descriptions"]) == answer["categories"]
    assert api.get("/health").json()["status"] == "healthy"


def test_spam_has_a_category_too(api):
    spam = {"title": "", "body": "Gagnez 500 € par jour depuis chez vous, cliquez ici : http://argent-facile.example"}
    assert api.post(ROOT, json=spam).json()["category"] in api.get(f"{ROOT}/categories").json()["categories"]
