"""Settings of the risk assessment."""

from pathlib import Path

from pydantic import Field

from evenhand.core.settings.base import Section, variables


class RiskSettings(Section):
    risk_catalogue: Path | None = None
    """A catalogue file of your own, or a folder of them, added to the packaged one."""

    risk_top_k: int = Field(default=5, ge=1, le=100, validation_alias=variables("risk_top_k", "FAIRSENSE_FAISS_TOP_K"))
    """How many risks an assessment lists, unless the call says."""

    output_dir: Path = Field(default=Path("outputs"), validation_alias=variables("output_dir", "FAIRSENSE_OUTPUT_DIR"))
    """Where an assessment's CSV is saved, for the calls that promise a `csv_path`."""

    embedding_provider: str = Field(
        default="auto", min_length=1, validation_alias=variables("embedding_provider", "FAIRSENSE_EMBEDDING_MODEL")
    )
    """What retrieves risks: `auto` (our encoder), a sentence-transformers name, `openai[:MODEL]` or `fake`."""

    risk_evaluator_min_risks: int = Field(
        default=3,
        ge=1,
        le=100,
        validation_alias=variables("risk_evaluator_min_risks", "FAIRSENSE_RISK_EVALUATOR_MIN_RISKS"),
    )
    """The fewest distinct risks that the evaluator accepts, unless `top_k` asks for fewer."""

    risk_evaluator_min_avg_score: float = Field(
        default=0.15,
        ge=0,
        le=1,
        validation_alias=variables("risk_evaluator_min_avg_score", "FAIRSENSE_RISK_EVALUATOR_MIN_AVG_SCORE"),
    )
    """The lowest mean score of the five first risks that the evaluator accepts."""

    risk_evaluator_min_rmf_functions: int = Field(
        default=3,
        ge=1,
        le=4,
        validation_alias=variables("risk_evaluator_min_rmf_functions", "FAIRSENSE_RISK_EVALUATOR_MIN_RMF_FUNCTIONS"),
    )
    """How many of GOVERN, MAP, MEASURE and MANAGE a register's actions must cover."""

    risk_duplicate_threshold: float = Field(
        default=0.7,
        gt=0,
        le=1,
        validation_alias=variables("risk_duplicate_threshold", "FAIRSENSE_RISK_DUPLICATE_THRESHOLD"),
    )
    """The share of words in common from which the evaluator calls two risks duplicates."""
