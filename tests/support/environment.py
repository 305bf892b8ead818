"""Keeps the developer's own TestCensus settings out of tests."""

import os

TEST_DATABASE_VARIABLE = "TEST_DATABASE_URL"


def product_variables():
    return [name for name in os.environ if name.startswith(("TESTCENSUS_", "DATABASE_URL", "REDIS_URL"))]


def clean_environment(**variables):
    """The environment for a process under test: no setting but the given ones."""
    dropped = {*product_variables(), "DJANGO_SETTINGS_MODULE", "PYTHONPATH"}
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    kept["AWS_EC2_METADATA_DISABLED"] = "true"
    return kept | {name: str(value) for name, value in variables.items()}
