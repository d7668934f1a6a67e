"""BLIP and BLIP-2, in the environment that `make test-torch` builds."""

import pytest
from PIL import Image, ImageDraw

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import load_settings
from evenhand.tools.registry import create_tool_registry
from tests.images.pages import saved

pytestmark = pytest.mark.torch

TINY = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}


@pytest.fixture(scope="module")
def tiny_blip2(tmp_path_factory):
    """BLIP-2's architecture with random weights. The real one weighs 15 GB."""
    import torch
    import transformers as hf

    folder = tmp_path_factory.mktemp("blip2")
    words = ["<s>", "<pad>", "</s>", "<unk>", *"abcdefghijklmnopqrstuvwxyz"]
    tokenizer = hf.GPT2Tokenizer(
        vocab={word: at for at, word in enumerate(words)},
        merges=[],
        bos_token="<s>",
        pad_token="<pad>",
        eos_token="</s>",
        unk_token="<unk>",
    )
    processor = hf.Blip2Processor(hf.BlipImageProcessor(size={"height": 32, "width": 32}), tokenizer, 4)
    text = {"model_type": "opt", "vocab_size": len(tokenizer), "ffn_dim": 32, "word_embed_proj_dim": 16}
    config = hf.Blip2Config(
        vision_config=TINY | {"image_size": 32, "patch_size": 16},
        qformer_config=TINY | {"encoder_hidden_size": 16},
        text_config=TINY | text | {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2},
        num_query_tokens=4,
        image_token_index=tokenizer.convert_tokens_to_ids("<image>"),
    )
    torch.manual_seed(0)
    model = hf.Blip2ForConditionalGeneration(config)
    model.generation_config.suppress_tokens = [0, 1, 2, 3, config.image_token_index]
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def tiny_blip(tmp_path_factory):
    import torch
    import transformers as hf

    folder = tmp_path_factory.mktemp("blip")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "field", "road", "tree"]
    tokenizer = hf.BertTokenizer(vocab={word: at for at, word in enumerate(words)})
    text = {"vocab_size": len(words), "encoder_hidden_size": 16, "bos_token_id": 2, "sep_token_id": 3}
    config = hf.BlipConfig(text_config=TINY | text, vision_config=TINY | {"image_size": 32, "patch_size": 16})
    torch.manual_seed(0)
    model = hf.BlipForConditionalGeneration(config)
    model.text_decoder.cls.predictions.bias.data[:5] = -100  # It then writes only words.
    model.save_pretrained(folder)
    hf.BlipProcessor(hf.BlipImageProcessor(size={"height": 32, "width": 32}), tokenizer).save_pretrained(folder)
    return str(folder)


def captioner(**settings):
    return create_tool_registry(load_settings(**settings)).caption


@pytest.mark.large_download
def test_the_real_blip_describes_a_picture_for_the_workflow(make_engine):
    picture = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(picture).ellipse((80, 80, 320, 320), "red")
    result = make_engine(caption_force_cpu=True).analyze_image(saved(picture))
    assert (result.status, result.not_checked, result.metadata.mock_mode) == ("success", [], False)
    assert "red" in result.caption_text.split()
    assert result.merged_text.endswith(result.caption_text)


def test_with_the_extra_installed_a_review_has_a_caption_by_default(make_engine, tiny_blip):
    engine = make_engine(caption_checkpoint=tiny_blip, caption_force_cpu=True, caption_max_length=5, ocr_tool="fake")
    result = engine.analyze_image(saved(Image.new("RGB", (90, 40), "navy")))
    assert (result.status, result.not_checked, result.metadata.mock_components) == ("success", [], ["ocr"])
    assert [word in ("field", "road", "tree") for word in result.caption_text.split()] == [True] * 5


def test_blip2_loads_from_a_folder_and_keeps_to_the_length(tiny_blip2):
    tool = captioner(caption_model="blip2", caption_checkpoint=tiny_blip2, caption_max_length=7, offline=True)
    caption = tool.describe(Image.new("RGB", (90, 40), "navy"))
    assert (len(caption), caption.isalpha()) == (7, True)


def test_weights_of_another_architecture_are_refused(tiny_blip2):
    with pytest.raises(ToolUnavailableError, match="blip-2 model"):
        captioner(caption_model="blip", caption_checkpoint=tiny_blip2)


def test_weights_that_cannot_be_had_say_what_to_do():
    with pytest.raises(ToolUnavailableError, match="EVENHAND_CAPTION_CHECKPOINT"):
        captioner(caption_model="blip", caption_checkpoint="nobody/nothing", offline=True)


@pytest.mark.parametrize(
    ("settings", "has_gpu", "chosen"),
    [
        ({}, True, ("blip2", "cuda")),
        ({}, False, ("blip", "cpu")),
        ({"caption_force_cpu": True}, True, ("blip", "cpu")),
        ({"caption_model": "blip"}, True, ("blip", "cuda")),
    ],
)
def test_auto_takes_blip2_only_on_a_gpu(settings, has_gpu, chosen):
    from evenhand.tools.caption.blip import choose

    assert choose(load_settings(**settings), has_gpu) == chosen
