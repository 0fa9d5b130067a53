"""How to run each client headless against the mock model, and what it calls Lore's tools."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

KEY = "not-a-real-key"
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
}
CODEX_SETTINGS = [
    'model_provider="mock"',
    "check_for_update_on_startup=false",
    *(f"{name}=false" for name in ("analytics.enabled", "feedback.enabled", "features.plugins")),
    "features.daemon_auto_start=false",
]


@dataclass(frozen=True)
class Recipe:
    launch: Callable[[str, str], tuple[list[str], dict[str, str]]]  # (URL, prompt) -> command, variables
    tool_prefix: str
    home_files: dict[str, str] = field(default_factory=dict)  # what it needs before it will talk to the mock


def _claude(url, prompt):
    quiet = dict.fromkeys(("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER"), "1")
    return ["claude", "-p", prompt], {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY, **quiet}


def _copilot(url, prompt):
    return ["copilot", "-p", prompt], {
        "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
        "COPILOT_PROVIDER_API_KEY": KEY,
        "COPILOT_MODEL": "claude-sonnet-4.5",
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
    }


def _codex(url, prompt):
    provider = f'model_providers.mock={{name="mock",base_url="{url}/v1",env_key="MOCK_KEY",wire_api="responses"}}'
    settings = [word for setting in [*CODEX_SETTINGS, provider] for word in ("-c", setting)]
    return ["codex", "exec", "-m", "gpt-5.5", *settings, prompt], {"MOCK_KEY": KEY}


def _gemini(url, prompt):
    variables = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": KEY, "GEMINI_CLI_TRUST_WORKSPACE": "true"}
    return ["gemini", "-m", "gemini-2.5-pro", "-p", prompt], variables


def _opencode(url, prompt):
    options = {"baseURL": f"{url}/v1", "apiKey": KEY}
    provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"mock": {}}}
    config = json.dumps({"model": "mock/mock", "provider": {"mock": provider}})
    quiet = {f"OPENCODE_DISABLE_{feature}": "1" for feature in ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD")}
    return ["opencode", "run", prompt], {"OPENCODE_CONFIG_CONTENT": config, "npm_config_offline": "true", **quiet}


RECIPES = {
    "claude": Recipe(_claude, "mcp__lore__"),
    "copilot": Recipe(_copilot, "lore-"),
    "codex": Recipe(_codex, "mcp__lore__", {".codex/config.toml": ""}),
    "gemini": Recipe(_gemini, "mcp_lore_", {".gemini/settings.json": json.dumps(GEMINI_SETTINGS)}),
    "opencode": Recipe(_opencode, "lore_"),
}
