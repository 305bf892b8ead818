import shutil
import sys
import tempfile
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _nothing_remembered():
    """Ids repeat from test to test, and so do frozen times."""
    yield
    if derived := sys.modules.get("dashboard.scans.derived"):
        derived.forget_all()


@pytest.fixture
def team(db):
    from dashboard.accounts.models import Team

    return Team.objects.create(name="Checkout")


@pytest.fixture
def other_team(db):
    from dashboard.accounts.models import Team

    return Team.objects.create(name="Warehouse")


def _member(users, name, team, role):
    user = users.objects.create_user(name, password="password")
    team.memberships.create(user=user, role=role)
    return user


@pytest.fixture
def admin(django_user_model):
    """A superuser in no team. Every standing user's password is `password`."""
    return django_user_model.objects.create_superuser("admin", password="password")


@pytest.fixture
def uploader(django_user_model, team):
    return _member(django_user_model, "uploader", team, "uploader")


@pytest.fixture
def viewer(django_user_model, team):
    return _member(django_user_model, "viewer", team, "viewer")


@pytest.fixture
def outsider(django_user_model, other_team):
    """An uploader of the other team."""
    return _member(django_user_model, "outsider", other_team, "uploader")


@pytest.fixture
def repository(team):
    return team.repositories.create(name="shop")


@pytest.fixture
def make_scan(db):
    """`make_scan(repository, {path: text}, **scan_fields)`: a done upload, through the real engine and store."""
    from django.core.files.base import ContentFile
    from django.core.files.storage import default_storage

    from dashboard.scans.attempts import Attempt
    from dashboard.scans.child.results import produce_results
    from dashboard.scans.inputs import request_for
    from dashboard.scans.models import Scan
    from dashboard.scans.store import Store

    def make(repository, files, **fields):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "shop")
            for name, text in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
            # Kept for a rescan. Its top folder is dropped, so it gives the same paths.
            zipped = Path(shutil.make_archive(str(folder), "zip", scratch, "shop")).read_bytes()
            archive = default_storage.save(f"{repository.pk}/shop.zip", ContentFile(zipped))
            fields = {"kind": Scan.Kind.ARCHIVE, "archive": archive, "archive_name": "shop.zip"} | fields
            attempt = Attempt.claim(Scan.objects.create(repository=repository, **fields).pk)
            store = Store(attempt)
            produce_results(request_for(attempt.scan, folder), store.accept)
        store.finish()
        repository.refresh_from_db()
        return Scan.objects.get(pk=attempt.scan.pk)

    return make
