"""Offline translation against references, beside the same model without the guards on numbers and links.

python -m benchmarks.translation PAIRS.jsonl[.gz] --source en --target fr

Each row holds a sentence under each language's code. EVENHAND_TRANSLATION_MODEL chooses the model.
"""

import gzip
import json
import random
import time
from pathlib import Path

import click
from sacrebleu import corpus_chrf

from evenhand import Evenhand
from evenhand.features.translation.literals import is_intact


@click.command(help=__doc__)
@click.argument("pairs", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--source", default="fr")
@click.option("--target", default="en")
@click.option("--rows", default=100, help="How many rows to draw, with a fixed seed.")
def main(pairs, source, target, rows):
    with (gzip.open if pairs.suffix == ".gz" else open)(pairs, "rt", encoding="utf-8") as file:
        every = [json.loads(line) for line in file]
    drawn = random.Random(0).sample(every, min(rows, len(every)))
    texts, references = [row[source] for row in drawn], [row[target] for row in drawn]
    engine = Evenhand(llm_provider="none", threads=1)
    if errors := engine.translate(texts[0], source=source, target=target).errors:
        raise click.ClickException(errors[0])
    ways = {
        "model alone": lambda: [
            own[0] if own else "" for own in engine.tools.translator.translate(texts, source, target)
        ],
        "evenhand": lambda: [r.translated or "" for r in engine.run("translate", texts, source=source, target=target)],
    }
    click.echo(f"{len(texts)} rows; the input itself scores chrF {corpus_chrf(texts, [references]).score:.1f}")
    baseline = None
    for name, translate in ways.items():
        started = time.process_time()
        made = translate()
        seconds = time.process_time() - started
        baseline = baseline or seconds
        changed = sum(bool(one) and not is_intact(text, one) for text, one in zip(texts, made, strict=True))
        click.echo(
            f"{name}: chrF {corpus_chrf(made, [references]).score:.1f}, {changed} rows with a number or link changed, "
            f"{made.count('')} untranslated, {seconds:.1f} s of CPU ({seconds / baseline:.2f} of the model alone)"
        )


if __name__ == "__main__":
    main()
