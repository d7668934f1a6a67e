"""One request through pydantic-ai: our call in its terms, and its reply or error in ours."""

import asyncio

from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from evenhand.tools.llm.protocol import Call, Completion, Finish, ProviderError

_FINISHES: dict[str | None, Finish] = {"length": "length", "content_filter": "refusal"}
_UNSTATED_WAIT = 2.0
_ADVICE = {401: "check the key", 403: "check the key", 404: "check the model's name and the address"}


async def request(model: Model, call: Call) -> Completion:
    # Reasoning is billed, and counts against max_tokens. A model that cannot turn it off ignores this.
    settings = ModelSettings(max_tokens=call.max_tokens, thinking=False)
    if not model.profile.get("anthropic_disallows_sampling_settings"):  # The library would drop it, with a warning.
        settings["temperature"] = call.temperature
    try:
        async with asyncio.timeout(call.timeout):
            response = await model_request(
                model,
                _history(call),
                model_settings=settings,
                model_request_parameters=_output(model, call),
                instrument=False,
            )
    except exceptions.ContentFilterError:
        return Completion("", finish="refusal")
    except Exception as error:
        raise _failure(error, call) from None  # The cause may quote the request.
    text = response.tool_calls[0].args_as_json_str() if response.tool_calls else response.text or ""
    finish: Finish = _FINISHES.get(response.finish_reason, "stop")
    return Completion(text, response.usage.input_tokens, response.usage.output_tokens, finish)


def _history(call: Call) -> list[messages.ModelMessage]:
    history: list[messages.ModelMessage] = []
    waiting: list[messages.ModelRequestPart] = []
    for at, message in enumerate(call.messages, 1):
        if message.role == "assistant":
            history += [messages.ModelRequest(waiting)] if waiting else []
            history.append(messages.ModelResponse([messages.TextPart(message.content)]))
            waiting = []
        elif message.role == "system":
            waiting.append(messages.SystemPromptPart(message.content))
        elif call.images and at == len(call.messages):
            pictures = [messages.BinaryContent(image.data, media_type=image.media_type) for image in call.images]
            waiting.append(messages.UserPromptPart([message.content, *pictures]))
        else:
            waiting.append(messages.UserPromptPart(message.content))
    return [*history, messages.ModelRequest(waiting)] if waiting else history


def _output(model: Model, call: Call) -> ModelRequestParameters:
    if call.schema is None:
        return ModelRequestParameters()
    if model.profile.get("supports_json_schema_output"):
        shape = OutputObjectDefinition(dict(call.schema), name="reply", strict=True)
        return ModelRequestParameters(output_mode="native", output_object=shape)
    tool = ToolDefinition(name="reply", parameters_json_schema=dict(call.schema), kind="output")
    return ModelRequestParameters(output_mode="tool", output_tools=[tool], allow_text_output=False)


def _failure(error: Exception, call: Call) -> ProviderError:
    if isinstance(error, exceptions.ModelHTTPError):
        status = error.status_code
        if isinstance(error, exceptions.ModelQuotaExceededError):
            return ProviderError(f"its quota is used up (HTTP {status})")
        if status == 429:
            wait = _UNSTATED_WAIT if error.retry_after is None else error.retry_after
            return ProviderError("it is rate limited (HTTP 429)", transient=True, retry_after=wait)
        if status == 408 or status >= 500:
            return ProviderError(f"it is unavailable (HTTP {status})", transient=True, retry_after=error.retry_after)
        if isinstance(error, exceptions.ModelContextWindowExceededError):
            return ProviderError(f"the text is too long for its model (HTTP {status})", outage=False)
        advice = _ADVICE.get(401 if isinstance(error, exceptions.ModelAuthenticationError) else status)
        message = f"it rejected the request (HTTP {status})"
        return ProviderError(f"{message}: {advice}") if advice else ProviderError(message, outage=False)
    if isinstance(error, TimeoutError):  # Not tried again: that would double the wait and, maybe, the bill.
        return ProviderError(f"it gave no answer in {call.timeout:.3g} seconds")
    if isinstance(error, exceptions.ModelConnectionError):
        return ProviderError("it cannot be reached", transient=not isinstance(error, exceptions.ModelTimeoutError))
    if isinstance(error, exceptions.UserError):
        return ProviderError("its model does not support this kind of request", outage=False)
    return ProviderError(f"its response cannot be read ({type(error).__name__})", transient=True)
