"""The five providers, through pydantic-ai."""

from evenhand.tools.llm.endpoints import Endpoint
from evenhand.tools.llm.protocol import Call, Completion, ProviderError


class HostedProvider:
    def __init__(self, endpoint: Endpoint) -> None:
        self.name, self.model = endpoint.name, endpoint.model
        self.trusted, self.image_limits = endpoint.trusted, endpoint.image_limits

    def complete(self, call: Call) -> Completion:
        raise ProviderError("it is not available")
