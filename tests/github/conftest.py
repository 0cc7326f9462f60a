from tests.github.fixture import hub  # noqa: F401
