"""`python -m training.risk DATA`: refits the packaged heads on the installed encoder, and prints dev figures."""

import argparse
from pathlib import Path

from evenhand import Document, Evenhand
from evenhand.core.events import Emitter
from evenhand.features.reading import read_documents
from evenhand.features.risk.cues import find_statements
from evenhand.features.risk.heads import HEADS_FILE
from evenhand.features.shape import Options, Run
from training.risk.examples import own_examples, public_examples
from training.risk.fit import fit_heads
from training.risk.measure import figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds incidents.jsonl.gz and eu_tiers.jsonl.gz")
    parser.add_argument("--measure-only", action="store_true", help="keep the packaged heads")
    arguments = parser.parse_args()
    engine = Evenhand(llm_provider="none", embedding_provider="auto")
    examples = [*own_examples(), *public_examples(arguments.data)]
    if not arguments.measure_only:
        train = [example for example in examples if not example.dev]
        run = Run(engine.tools, Emitter("training"), engine.charter, Options())
        reads = read_documents(run, [Document(example.text, example.title) for example in train])
        fit_heads(list(zip(train, reads, find_statements(run, reads), strict=True)), HEADS_FILE)
        print(f"Fitted to {len(train):,} texts: {HEADS_FILE}")
    dev = [example for example in examples if example.dev]
    results = list(engine.run("risk", [Document(example.text, example.title) for example in dev]))
    for name, (figure, count) in figures(dev, results).items():
        print(f"{name:32} {figure:.3f}  ({count} dev rows)")


if __name__ == "__main__":
    main()
