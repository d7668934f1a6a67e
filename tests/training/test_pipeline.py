"""The real stages on a few rows. The fit needs the `train` extra."""

import json
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load_file

from training import prepare
from training.batching import END, START, Batcher
from training.bundle import Table
from training.dev import Dev
from training.examples import DEV_LIST, FOLDER
from training.recipe import Recipe

RECIPE = Recipe(steps=4, batch_tokens=256, rank=4, learning_rate=0.01)
LEAKED = "The night ferry to the island was cancelled because of the storm."


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    texts = [
        ("train", "Rain is due on Monday."),
        ("train", f"{LEAKED} Again."),
        ("dev", "Prices fell."),
        ("test", LEAKED),
    ]
    records = [
        {"id": str(number), "lang": "en", "text": text, "flag": False, "split": split}
        for number, (split, text) in enumerate(texts)
    ]
    (folder / "abuse").mkdir()
    (folder / "abuse" / "neg_news.jsonl").write_text("\n".join(map(json.dumps, records)))
    (folder / "fr").mkdir()
    for name in ("fr/groups_work.txt", "fr/groups_transport.txt"):
        (folder / name).write_bytes(b"\n".join((FOLDER / name).read_bytes().splitlines()[:25]))
    (folder / DEV_LIST).write_text("fr/groups_transport.txt")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prepare, "PLACED_NAMES", {"train": {"fr": 20}, "dev": {"fr": 5}})
        prepare.prepare(folder, folder, seed=0, examples=folder)
    return folder


@pytest.fixture(scope="module")
def fitting():
    from training import fit

    return fit


@pytest.fixture(scope="module")
def fitted(fitting, prepared):
    fitting.fit(prepared / "bundle", prepared / "whole", RECIPE)
    return prepared / "whole"


def test_a_near_duplicate_of_a_test_row_is_dropped(prepared):
    counts = json.loads((prepared / "counts.json").read_text())
    assert (counts["rows"]["neg_news"], counts["near_duplicates"]) == (1, {"neg_news": 1})


def test_packing_keeps_each_row_whole_with_its_tags(prepared):
    table = Table.load(prepared / "bundle" / "dev.npz.xz")
    ids, tagged = [], []
    for batch in Batcher(table, RECIPE).in_order():
        for number in range(len(batch.labels)):
            inside = batch.passage == number
            first, *inner, last = batch.ids[inside]
            assert (first, last, inside.any(axis=1).sum()) == (START, END, 1)
            assert batch.positions[inside].tolist() == list(range(inside.sum()))
            ids += inner
            tagged += batch.tagged[inside][1:-1].tolist()
    assert (ids, tagged) == (table.ids.tolist(), table.tagged.tolist())


@pytest.mark.torch
def test_an_interrupted_fit_resumes_to_the_same_weights(fitting, fitted, prepared, monkeypatch, capsys):
    draw = Batcher.draw

    def interrupted(batcher, step):
        if step == 2:
            raise KeyboardInterrupt
        return draw(batcher, step)

    with monkeypatch.context() as patch:
        patch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
        patch.setattr(Batcher, "draw", interrupted)
        with pytest.raises(KeyboardInterrupt):
            fitting.fit(prepared / "bundle", prepared / "resumed", RECIPE)
    fitting.fit(prepared / "bundle", prepared / "resumed", RECIPE)
    assert "resuming after step 2" in capsys.readouterr().out
    assert (prepared / "resumed" / "adapter.safetensors").read_bytes() == (fitted / "adapter.safetensors").read_bytes()


@pytest.mark.torch
def test_a_fit_goes_on_from_an_earlier_adapter(fitting, fitted, prepared):
    fitting.fit(prepared / "bundle", prepared / "again", replace(RECIPE, steps=1, learning_rate=0), fitted)
    before, after = (load_file(folder / "adapter.safetensors") for folder in (fitted, prepared / "again"))
    assert all(np.array_equal(before[name], after[name]) for name in before)
    with pytest.raises(ValueError, match="higher rank"):
        fitting.fit(prepared / "bundle", prepared / "again", replace(RECIPE, rank=2), fitted)


@pytest.mark.torch
def test_a_higher_rank_starts_from_the_same_model(fitting, fitted, prepared):
    fitting.fit(prepared / "bundle", prepared / "wider", replace(RECIPE, rank=8, steps=1, learning_rate=0), fitted)
    before, after = (load_file(folder / "adapter.safetensors") for folder in (fitted, prepared / "wider"))
    for name in before:
        if name.startswith("up."):
            down = name.replace("up.", "down.", 1)
            old, new = (weights[name].astype(float) @ weights[down].astype(float) for weights in (before, after))
            np.testing.assert_allclose(new, old, atol=1e-12)
        elif not name.startswith("down."):
            assert np.array_equal(after[name], before[name])
    downs = [weights for name, weights in after.items() if name.startswith("down.")]
    assert {len(down) for down in downs} == {8}
    assert all(down[4:].any() for down in downs)


@pytest.mark.torch
def test_the_int8_product_and_its_gradient_match_floating_point(fitting):
    import torch

    from training.quantised import FrozenMatrix

    torch.manual_seed(0)
    weight, inputs, gradient = torch.randn(96, 64), torch.randn(32, 64, requires_grad=True), torch.randn(32, 96)
    outputs = FrozenMatrix(weight)(inputs)
    outputs.backward(gradient)
    for got, exact in ((outputs, inputs @ weight.T), (inputs.grad, gradient @ weight)):
        assert (got - exact).norm() < 0.02 * exact.norm()


@pytest.mark.torch
def test_the_int8_and_bfloat16_networks_agree(fitted, prepared):
    import torch

    from training.bundle import load_base
    from training.network import Network

    network = Network(*load_base(prepared / "bundle"), RECIPE.rank, dropout=0)
    network.load_adapter(load_file(fitted / "adapter.safetensors"))
    batch = Batcher(Table.load(prepared / "bundle" / "train.npz.xz"), RECIPE).draw(0)
    inputs = (*map(torch.from_numpy, batch[:3]), len(batch.labels))
    with torch.no_grad():
        in_int8 = network(*inputs).embedding
        with torch.autocast("cpu", torch.bfloat16):
            in_bfloat16 = network(*inputs).embedding
    assert torch.cosine_similarity(in_int8 - in_int8.mean(0), in_bfloat16 - in_bfloat16.mean(0)).min() > 0.95


@pytest.mark.torch
def test_the_product_computes_what_was_trained(fitted, prepared):
    from evenhand.core.settings import Settings
    from evenhand.tools.encoder import create
    from training.calibrate import calibrate
    from training.thresholds import calibrated, tune

    calibrate(prepared, fitted, quick=True)
    trained = Dev.from_fit(prepared, fitted)
    tuning = tune(trained)
    readings = create(Settings(adapter_dir=fitted, cache_dir=prepared), None).read([row.text for row in trained.rows])
    for label, calibration in tuning.sentence_labels.items():
        expected = calibrated(trained.sentences(label)[0], calibration)
        assert [reading.scores[label] for reading in readings] == pytest.approx(expected, abs=0.04)
    expected = calibrated(trained.words("abuse")[0], tuning.token_labels["abuse"])
    assert np.concatenate([r.token_scores["abuse"] for r in readings]).max() == pytest.approx(expected.max(), abs=0.04)


@pytest.mark.torch
def test_the_card_credits_the_sets_that_were_used(fitted, prepared):
    from training.calibrate import calibrate

    calibrate(prepared, fitted)
    card = (fitted / "MODEL_CARD.md").read_text(encoding="utf-8")
    assert "NTREX-128" in card
    assert "TubeSpam" not in card
    assert "Largest gap" in card
