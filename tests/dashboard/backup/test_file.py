import gzip
import io
import json
import random
import tarfile
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection

from dashboard.accounts.models import Team
from dashboard.backup import archive, restoring, rows
from dashboard.backup.saving import back_up
from detector.errors import InputError
from tests.support.scans import SHOP

pytestmark = pytest.mark.django_db(transaction=True)


def backup():
    back_up(file := io.BytesIO())
    return file.getvalue()


def stored_rows(content, table):
    members = archive.members(io.BytesIO(content))
    return [json.loads(line) for member, file in members if f"/{table}/" in member.name for line in file]


def refusal(content):
    with pytest.raises(InputError) as raised:
        restoring.check(io.BytesIO(content))
    return raised.value.code


def unpack_alike(changed, content):
    """A changed byte can point to another copy of the same text, which is no damage."""
    try:
        return gzip.decompress(changed) == gzip.decompress(content)
    except (OSError, EOFError, zlib.error):
        return False


def test_writes_during_a_backup_neither_wait_nor_get_in(team, monkeypatch):
    def write():
        Team.objects.create(name="Late").repositories.create(name="late")
        connection.close()

    def batches_after_a_write(model, batches=rows.batches):
        if model._meta.db_table == "accounts_team":
            with ThreadPoolExecutor() as pool:
                pool.submit(write).result()
        return batches(model)

    monkeypatch.setattr(rows, "batches", batches_after_a_write)
    content = backup()
    assert Team.objects.count() == 2
    assert stored_rows(content, "accounts_team") == [[team.pk, team.name]]
    assert stored_rows(content, "repositories_repository") == []


def test_a_large_table_goes_in_batches(monkeypatch):
    monkeypatch.setattr(rows, "BATCH_BYTES", 100)
    Team.objects.bulk_create(Team(name=f"Team {number}") for number in range(50))
    assert max(map(len, rows.batches(Team))) < 130
    assert len(stored_rows(backup(), "accounts_team")) == 50


def test_damage_is_noticed_wherever_it_is(repository, make_scan):
    make_scan(repository, SHOP)
    content = backup()
    restoring.check(io.BytesIO(content))
    # Bytes 4 to 9 are gzip's date and notes, which nothing reads.
    for at in [0, *random.Random(1).sample(range(10, len(content) - 20), 100), len(content) - 1]:
        assert refusal(content[:at]) == "backup-damaged"
        flipped = content[:at] + bytes([content[at] ^ 0xFF]) + content[at + 1 :]
        assert unpack_alike(flipped, content) or refusal(flipped) == "backup-damaged"
    assert refusal(gzip.compress(gzip.decompress(content).replace(b"Checkout", b"Checkers"))) == "backup-damaged"
    assert refusal(gzip.compress(b"no tar")) == "backup-damaged"


@pytest.mark.parametrize("name", ["uploads/../secret-key", "uploads//absolute"])
def test_a_name_that_leaves_the_folder_is_refused(name):
    manifest, file = archive.verify(io.BytesIO(backup())), io.BytesIO()
    with archive.writing(file, manifest) as writer:
        writer.add(name, b"text")
    assert refusal(file.getvalue()) == "backup-damaged"


@pytest.mark.parametrize(
    ("field", "value"), [("format", archive.FORMAT + 1), ("version", "999.0"), ("migrations", [("scans", "9999_new")])]
)
def test_a_backup_of_a_newer_version_is_refused(field, value):
    manifest, file = archive.verify(io.BytesIO(backup())), io.BytesIO()
    setattr(manifest, field, value)
    with archive.writing(file, manifest):
        pass
    assert refusal(file.getvalue()) == "backup-too-new"


def test_a_lost_upload_is_named_and_the_rest_is_saved(repository, make_scan, tmp_path):
    lost, kept = (make_scan(repository, SHOP).archive.name for _ in range(2))
    default_storage.delete(lost)
    call_command("backup", str(tmp_path / "backup"), stderr=(warnings := io.StringIO()))
    assert lost in warnings.getvalue()
    with tarfile.open(tmp_path / "backup") as tar:
        assert [name for name in tar.getnames() if name.startswith("uploads/")] == [f"uploads/{kept}"]


def test_no_file_is_replaced(tmp_path):
    (tmp_path / "backup").write_text("yesterday's")
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", str(tmp_path / "backup"))
    with pytest.raises(CommandError, match="does not exist"):
        call_command("backup", str(tmp_path / "absent/backup"))
    assert (tmp_path / "backup").read_text() == "yesterday's"


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()], ids=repr)
def test_a_failed_backup_leaves_nothing_that_passes_for_one(failure, tmp_path, monkeypatch):
    def fail(model):
        raise failure

    monkeypatch.setattr(rows, "batches", fail)
    with pytest.raises(CommandError, match="No backup was made"):
        call_command("backup", str(tmp_path / "backup"))
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(type(failure)):
        back_up(piped := io.BytesIO())
    assert refusal(piped.getvalue()) == "backup-damaged"
