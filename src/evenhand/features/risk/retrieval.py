"""Embeds descriptions, and finds how near each catalogue entry is to them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evenhand.core.charter import in_language
from evenhand.core.errors import describe
from evenhand.features.risk.catalogue import Catalogue
from evenhand.features.risk.heads import Vector
from evenhand.features.risk.profile import Profile
from evenhand.features.shape import Run
from evenhand.tools.embedder.local import EncoderEmbedder
from evenhand.tools.embedder.protocol import Embedder
from evenhand.tools.index.protocol import Collection, VectorIndex


@dataclass(frozen=True)
class Query:
    """One description's vector, and the catalogue in the same embedder's terms."""

    vector: Vector
    index: VectorIndex
    risks: Collection
    actions: Collection

    def near(self, collection: Collection, numbers: Sequence[int]) -> dict[int, float]:
        return dict(self.index.search(collection, self.vector, len(numbers), numbers))


def queries(run: Run, catalogue: Catalogue, profiles: Sequence[Profile]) -> tuple[Sequence[Query | None], str | None]:
    """One for each description, and what went wrong. If the chosen embedder fails ours answers, or else none."""
    try:
        return _embedded(run, run.tools.embedder, catalogue, profiles), None
    except Exception as error:  # The heads can rank without retrieval.
        problem = describe(error)
    try:
        return _embedded(run, EncoderEmbedder(run.tools.encoder), catalogue, profiles), problem
    except Exception:
        return [None] * len(profiles), problem


def _embedded(run: Run, embedder: Embedder, catalogue: Catalogue, profiles: Sequence[Profile]) -> list[Query]:
    key = f"{catalogue.version} {embedder.version}"
    risks = Collection(f"risks {key}", lambda: embedder.embed([risk.text("en") for risk in catalogue.risks]))
    actions = Collection(
        f"actions {key}", lambda: embedder.embed([in_language(action.text, "en") for action in catalogue.actions])
    )
    if all(profile.read.model_version == embedder.version for profile in profiles):
        vectors = [_of_system(profile) for profile in profiles]
    else:
        documents = (profile.read.document for profile in profiles)
        vectors = list(embedder.embed([f"{document.title}\n{document.text}".strip() for document in documents]))
    index = run.tools.index
    if any(profile.parts for profile in profiles):
        for collection in (risks, actions):  # Builds them now, while another embedder can still be chosen.
            index.search(collection, vectors[0], 1)
    return [Query(vector, index, risks, actions) for vector in vectors]


def _of_system(profile: Profile) -> Vector:
    """The embedding of the parts that describe the system, from the encoder's one pass."""
    weighted = [part.system * part.embedding for part in profile.parts if part.embedding is not None]
    total = np.sum(weighted, axis=0) if weighted else profile.read.embedding
    return np.asarray(total / np.linalg.norm(total), dtype=np.float32)
