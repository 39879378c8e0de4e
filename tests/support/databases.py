import pytest


@pytest.fixture
def database_url():
    """None is SQLite, in the test's data folder."""
