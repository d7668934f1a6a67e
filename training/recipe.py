"""The settings of one fit."""

from dataclasses import asdict, dataclass
from typing import Self


@dataclass(frozen=True)
class Recipe:
    """The defaults suit a GPU. An adapter's model card gives the recipe that made it."""

    seed: int = 0
    rank: int = 64
    steps: int = 3000
    batch_tokens: int = 8192
    learning_rate: float = 1.5e-3
    weight_decay: float = 0.05
    dropout: float = 0.1
    anchor: float = 3.0
    """Weight of the loss that holds the embedding close to the base's."""
    tags: float = 0.2
    """Weight of one token's label against one sentence's."""
    own: float = 1.0
    """Multiplies how often the project's own examples are drawn."""
    translated: float = 1.0
    """Multiplies how often machine-translated rows are drawn."""
    doubt: float = 1.0
    """Multiplies how far the model may discount labels of noisy sources."""
    joined: float = 0.35
    """Share of rows that are given harmless neighbours."""
    frozen_layers: int = 0
    """The lowest layers are left as they are, which spares their backward pass."""
    longest: int = 128
    """Longer passages are not drawn. Short ones teach more for each token."""
    max_seconds: float = 0.0
    """If set, the schedule speeds up to end in time, and the run is no longer repeatable."""

    @classmethod
    def parse(cls, assignments: list[str]) -> Self:
        """Read `name=value` pairs."""
        kinds = {name: type(default) for name, default in asdict(cls()).items()}
        values = {}
        for assignment in assignments:
            name, _, value = assignment.partition("=")
            if name not in kinds:
                raise ValueError(f"{name} is not in the recipe; choose from {', '.join(kinds)}")
            values[name] = kinds[name](value)
        return cls(**values)
