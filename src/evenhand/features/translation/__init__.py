"""Translation, by an offline model or a provider."""
