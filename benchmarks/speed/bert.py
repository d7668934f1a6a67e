"""Times a BERT-base classifier over a file (FILE), in batches sorted by length. It needs torch and transformers."""

import os
import sys

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.speed.stopwatch import Stopwatch, documents_in, report
from evenhand.tools.encoder.windows import batches

# The model under Detoxify's default. An untrained head of its six labels costs the same as a trained one.
MODEL = "google-bert/bert-base-uncased"
_BATCH_TOKENS = 1024


def main(path: str) -> None:
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL, num_labels=6).eval()

    @torch.inference_mode()
    def classify(texts: list[str]) -> None:
        ids = tokenizer(texts, truncation=True)["input_ids"]
        for batch in batches([*map(len, ids)], _BATCH_TOKENS):
            model(**tokenizer.pad({"input_ids": [ids[at] for at in batch]}, return_tensors="pt")).logits.sigmoid()

    texts, watch = [document.whole for document in documents_in(path)], Stopwatch()
    classify(texts[:4])
    with watch.running():
        classify(texts)
    report(**watch)


if __name__ == "__main__":
    main(*sys.argv[1:])
