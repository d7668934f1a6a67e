"""Our conversion of OPUS-MT's architecture against Transformers' own code, on a small model with random weights."""

import io
import json
from importlib import import_module

import ctranslate2
import numpy as np
import pytest
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import load_settings
from evenhand.tools.translator.architectures import marian
from evenhand.tools.translator.fetch import locate_model
from evenhand.tools.translator.local import LocalTranslator

pytestmark = pytest.mark.torch

SENTENCES = ["nous voulons des bancs sur la place", "we would like benches in the square"]


@pytest.mark.parametrize("weights", ["model.safetensors", "pytorch_model.bin"])
def test_a_marian_model_gives_the_probabilities_that_transformers_gives(tmp_path, weights):
    torch, transformers = import_module("torch"), import_module("transformers")
    folder, proto = tmp_path / "opus", io.BytesIO()
    SentencePieceTrainer.train(sentence_iterator=iter(SENTENCES), model_writer=proto, vocab_size=27, minloglevel=2)
    pieces = SentencePieceProcessor(model_proto=proto.getvalue())
    ids = {token: at for at, token in enumerate(["</s>", "<unk>", *pieces.id_to_piece(list(range(3, 27))), "<pad>"])}
    pad = ids["<pad>"]
    sizes = {"layers": 2, "attention_heads": 4, "ffn_dim": 128}
    config = transformers.MarianConfig(
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
        **{"vocab_size": len(ids), "pad_token_id": pad, "decoder_start_token_id": pad, "eos_token_id": 0},
        **{"d_model": 64, "activation_function": "swish", "scale_embedding": True, "max_position_embeddings": 512},
    )
    torch.manual_seed(0)
    reference = transformers.MarianMTModel(config).eval()
    with torch.no_grad():
        for name, tensor in reference.state_dict().items():
            if "embed_positions" not in name:
                tensor += 0.1 * torch.randn_like(tensor)
        reference.model.shared.weight[pad] = 0
    reference.save_pretrained(folder)
    if weights == "pytorch_model.bin":
        (folder / "model.safetensors").unlink()
        torch.save(reference.state_dict(), folder / weights, _use_new_zipfile_serialization=False)
    (folder / "vocab.json").write_text(json.dumps(ids))
    (folder / "tokenizer_config.json").write_text('{"source_lang": "fr", "target_lang": "en"}')
    for side in ("source", "target"):
        (folder / f"{side}.spm").write_bytes(proto.getvalue())

    settings = load_settings(translation_model=str(folder), cache_dir=tmp_path / "cache")
    source, target = pieces.encode(SENTENCES, out_type=str)
    source_ids, target_ids = ([*map(ids.get, tokens), 0] for tokens in (source, target))
    with torch.no_grad():
        logits = reference(torch.tensor([source_ids]), decoder_input_ids=torch.tensor([[pad, *target_ids[:-1]]])).logits
    expected = logits[0, :, :pad].log_softmax(-1)[range(len(target_ids)), target_ids].numpy()
    exact = marian(config.to_dict(), {name: value.numpy() for name, value in reference.state_dict().items()}, pad)
    exact.register_source_vocabulary(list(ids)[:pad])
    exact.register_target_vocabulary(list(ids)[:pad])
    exact.validate()
    exact.optimize()
    exact.save(str(tmp_path))
    assert np.ptp(expected) > 5
    for model, tolerance in ((tmp_path, 0.001), (locate_model(str(folder), settings), 0.25)):  # float32, then int8
        (scored,) = ctranslate2.Translator(str(model)).score_batch([[*source, "</s>"]], [target])
        assert np.abs(expected - scored.log_probs).max() < tolerance

    translator = LocalTranslator(settings)
    assert len(translator.translate(SENTENCES, "fr", "en")) == 2
    with pytest.raises(ToolUnavailableError, match="does not translate from en to fr"):
        translator.translate(SENTENCES, "en", "fr")
