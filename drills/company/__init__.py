"""Generates the installation of a whole company: `python -m drills.company`, or `generate()` once Django is set up."""

from collections.abc import Callable

# At the fraction 1.
REPOSITORIES = 500
USERS = 400
LARGE_FILES = 50_000

LARGE_REPOSITORY = "monolith"
# The member is an uploader in the large repository's team and a viewer in two more, of ten.
ADMIN, MEMBER = "admin", "member"
PASSWORD = "password"


def generate(fraction: float = 1.0, seed: int = 1, report: Callable[[str], None] = lambda line: None) -> None:
    """Fills the migrated, empty database. `fraction` scales the repositories, the users and the large repository."""
    from drills.company.filling import fill  # It imports models.

    fill(fraction, seed, report)
