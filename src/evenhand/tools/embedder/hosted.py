"""OpenAI's embeddings, of masked text only."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.embedder.pooling import embed_whole
from evenhand.tools.llm.endpoints import OPENAI_URL, is_loopback
from evenhand.tools.registry import ToolRegistry

_DEFAULT_MODEL = "text-embedding-3-small"
_DIMENSIONS = 384
# The service takes 8,192 tokens an input and 300,000 a request, and a character can be several tokens.
_LONGEST_PIECE = 2000
_PIECES_A_REQUEST = 48


class OpenAIEmbedder:
    def __init__(self, model: str, settings: Settings, tools: ToolRegistry) -> None:
        try:
            import openai
        except ImportError as error:
            raise ToolUnavailableError("the openai embedder needs: pip install 'evenhand[openai]'") from error
        url, key = settings.openai_base_url or OPENAI_URL, settings.openai_api_key
        if key is None:
            raise ToolUnavailableError("the openai embedder needs OPENAI_API_KEY")
        if settings.llm_local_only and not is_loopback(url):
            raise ToolUnavailableError("the openai embedder is not on this machine, and EVENHAND_LLM_LOCAL_ONLY is set")
        self._model, self._tools = model or _DEFAULT_MODEL, tools
        self._client = openai.OpenAI(
            api_key=key.get_secret_value(),
            base_url=url,
            timeout=30,
            max_retries=1,
            http_client=openai.DefaultHttpxClient(trust_env=not is_loopback(url)),
        )
        self.version = f"{url}/{self._model}"

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        masked = self._tools.masking.mask([[text] for text in texts])
        if reason := next((one.names_unchecked for one in masked if one.names_unchecked), None):
            raise ToolUnavailableError(f"nothing was sent to the openai embedder, as names cannot be masked: {reason}")
        return embed_whole([one.texts[0] for one in masked], _LONGEST_PIECE, self._request)

    def _request(self, pieces: list[str]) -> list[list[float]]:
        import openai

        # Earlier models have one size, and refuse to be asked for another.
        size = _DIMENSIONS if self._model.startswith("text-embedding-3") else openai.omit
        vectors: list[list[float]] = []
        for at in range(0, len(pieces), _PIECES_A_REQUEST):
            batch = pieces[at : at + _PIECES_A_REQUEST]
            try:
                reply = self._client.embeddings.create(model=self._model, input=batch, dimensions=size)
            except openai.APIError as error:  # Its own message may quote the key or the text.
                cause = getattr(error, "status_code", None) or type(error).__name__
                raise ToolUnavailableError(f"the openai embedder failed: {cause}") from error
            if len(reply.data) != len(batch):
                raise ToolUnavailableError("the openai embedder did not give one vector for each text")
            vectors += [item.embedding for item in sorted(reply.data, key=lambda item: item.index)]
        return vectors
