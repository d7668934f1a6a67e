"""Settings of tracing, and of Opik, which also keeps prompts."""

from pydantic import AnyHttpUrl, Field, SecretStr

from evenhand.core.settings.base import Section, variables


class TracingSettings(Section):
    tracing_enabled: bool = Field(
        default=False, validation_alias=variables("tracing_enabled", "FAIRSENSE_TELEMETRY_ENABLED")
    )
    """Export traces. Without it nothing is sent, whatever keys and addresses are set."""

    tracing_text: bool = True
    """Put masked texts in traces. Otherwise they hold only timings, counts and verdicts."""

    otlp_endpoint: AnyHttpUrl | None = Field(
        default=None,
        validation_alias=variables("otlp_endpoint", "OTEL_EXPORTER_OTLP_ENDPOINT", "FAIRSENSE_OTEL_ENDPOINT"),
    )
    """A collector that takes OTLP over HTTP, such as http://localhost:4318. Without one, traces go to Opik."""

    opik_url: AnyHttpUrl | None = Field(default=None, validation_alias=variables("opik_url", "OPIK_URL_OVERRIDE"))
    """Your own Opik, such as http://localhost:5173/api. By default Comet's, if there is a key."""

    opik_api_key: SecretStr | None = Field(default=None, validation_alias=variables("opik_api_key", "OPIK_API_KEY"))
    """Opik's key. Alone, it turns nothing on."""

    opik_workspace: str | None = Field(default=None, validation_alias=variables("opik_workspace", "OPIK_WORKSPACE"))
    """Opik's workspace."""

    opik_project: str = Field(
        default="evenhand", validation_alias=variables("opik_project", "OPIK_PROJECT", "OPIK_PROJECT_NAME")
    )
    """The Opik project that receives traces."""
