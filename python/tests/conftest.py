from pathlib import Path

import pytest

pytest_plugins = ["pytester"]


@pytest.fixture(scope="session")
def programs():
    return Path(__file__).parents[2] / "test-programs"


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("LORRAINE_HOME", str(tmp_path_factory.getbasetemp() / "home"))
