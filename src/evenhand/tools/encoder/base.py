"""The pretrained model that adapters are trained on, and its download."""

from pathlib import Path

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
WEIGHTS_FILE = "model.safetensors"
WEIGHTS_SHA256 = "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
TOKENIZER_FILE = "sentencepiece.bpe.model"
LAYERS, ATTENTION_HEADS = 12, 12

_PROBE_SECONDS = 5


def holds_base(folder: Path) -> bool:
    """Whether the base's own files are in `folder`."""
    return all((folder / name).is_file() for name in (WEIGHTS_FILE, TOKENIZER_FILE))


def download_base(*, offline: bool = False) -> Path:
    """The folder of the base in the Hugging Face cache. Only a missing file uses the network."""
    import huggingface_hub as hub

    for name in (TOKENIZER_FILE, WEIGHTS_FILE):
        path = hub.try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
        if not isinstance(path, str):
            if offline:
                raise FileNotFoundError("it is not on this machine, and downloads are turned off")
            # A download retries for minutes when there is no network; this fails at once.
            url = hub.hf_hub_url(REPOSITORY, name, revision=REVISION)
            hub.get_hf_file_metadata(url, token=False, timeout=_PROBE_SECONDS)
            path = hub.hf_hub_download(REPOSITORY, name, revision=REVISION, token=False)
        folder = Path(path).parent
    return folder
