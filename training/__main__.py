"""python -m training DATA_FOLDER --output FOLDER"""

import argparse
from pathlib import Path

from training.recipe import Recipe

STAGES = ("prepare", "fit", "calibrate")


def main() -> None:
    """Run the stages asked for. Each imports its own libraries, so that one can run without the others'."""
    parser = argparse.ArgumentParser(prog="python -m training", description="Train the encoder's adapter.")
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public sets; only `prepare` reads it")
    parser.add_argument("--output", type=Path, required=True, help="the folder for the adapter and its reports")
    parser.add_argument("--stage", choices=STAGES, action="append", help="run this stage only; may be repeated")
    parser.add_argument("--prepared", type=Path, help="the output of an earlier `prepare`, if not --output")
    parser.add_argument("--start-from", type=Path, help="go on from the adapter in this folder, of no higher rank")
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE", help="change the recipe")
    parser.add_argument("--quick", action="store_true", help="only report on the fit's own dev logits, to compare runs")
    arguments = parser.parse_args()
    stages, prepared = arguments.stage or STAGES, arguments.prepared or arguments.output
    if "prepare" in stages and not arguments.data:
        parser.error("the prepare stage needs the data folder")
    try:
        recipe = Recipe.parse(arguments.set)
        if "prepare" in stages:
            from training.prepare import prepare

            prepare(arguments.data, prepared, recipe.seed)
        if "fit" in stages:
            from training.fit import fit

            fit(prepared / "bundle", arguments.output, recipe, arguments.start_from)
        if "calibrate" in stages:
            from training.calibrate import calibrate

            calibrate(prepared, arguments.output, quick=arguments.quick)
    except (OSError, ValueError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
