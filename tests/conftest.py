import pytest
from hypothesis import HealthCheck, settings

from megakit.core.text import Translator

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory):
    """English, no state from the developer's own servers, and no missing text."""
    monkeypatch.setenv("MEGAKIT_LANG", "en")
    monkeypatch.setenv("MEGAKIT_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")  # the desktop is left alone
    monkeypatch.delenv("MEGAKIT_HALL", raising=False)
    monkeypatch.setattr(
        Translator, "_missing", lambda _, key, values: pytest.fail(f"No text for {key}")
    )
