"""What a caller can set for one assessment."""

from pydantic import Field

from evenhand.features.shape import Options

MOST_RISKS = 100
MOST_ACTIONS = 20


class RiskOptions(Options):
    top_k: int | None = Field(default=None, ge=1, le=MOST_RISKS)
    """How many risks to list; by default the setting `risk_top_k`. Refinement can raise it."""
    rmf_per_risk: int = Field(default=3, ge=1, le=MOST_ACTIONS)
    """How many actions to give for each risk. Refinement can raise it."""
    save_csv: bool = False
    """Save FairSense's CSV under the setting `output_dir`, and give its path as `csv_path`."""
