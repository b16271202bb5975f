"""Options that all the Python tests share."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--everything", action="store_true", help="run the full sweeps")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("everything"):
        items[:] = [item for item in items if not item.get_closest_marker("everything")]


@pytest.fixture
def mock_driver(monkeypatch, tmp_path):
    from support import MOCK

    monkeypatch.setenv("ULPINE_CUDA_LIBRARY", str(MOCK))
    monkeypatch.setenv("ULPINE_HIP_LIBRARY", str(MOCK))
    monkeypatch.setenv("ULPINE_DUMP_DIR", str(tmp_path))
