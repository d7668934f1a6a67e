"""How the cost of `anonymize` and `correct` grows with the text, on prose and on input that strains their patterns.

Prints CPU time for four times the text over CPU time for the text: 4 is linear. The model is left out.
"""

import tempfile
import time

from evenhand import Evenhand

SIZE = 5_000
INPUTS = {
    "prose": "Mme Durand, 12 rue des Lilas (06 39 98 12 34), dit que l'ecole est tres loin. ",
    "one sentence": "the the road a hour ",
    "digits": "0 6 12 ",
    "one word": "a",
    "spaces": "a" + " " * 99,
    "capitals": "Rue Mill Road M. ",
    "at signs": "a.b at c@",
}


def seconds(engine: Evenhand, feature: str, piece: str, size: int) -> float:
    started = time.process_time()
    (result,) = engine.run(feature, [piece * (size // len(piece))])
    assert result.status != "failed", result.errors
    return time.process_time() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as empty:
        engine = Evenhand(model_dir=empty, offline=True)
        for feature in ("anonymize", "correct"):
            for name, piece in INPUTS.items():
                seconds(engine, feature, piece, 500)
                short, long = (seconds(engine, feature, piece, size) for size in (SIZE, 4 * SIZE))
                print(f"{feature:10} {name:13} {long / short:4.1f} times ({short:.3f} s, {long:.3f} s)")


if __name__ == "__main__":
    main()
