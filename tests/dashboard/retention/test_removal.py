import os
import subprocess
import sys

from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from dashboard.curation.removal import remove_repository
from dashboard.scans import sweeping, workspace
from tests.dashboard.retention.aging import aged, prune
from tests.support.git_server import serve_git
from tests.support.history import fill_history, make_origin, scan_git
from tests.support.scans import queue, report_bytes, work_on

SCAN_THEN_DELETE = """
from pathlib import Path
from django.conf import settings
from dashboard.accounts.models import Team
from dashboard.curation.removal import remove_repository
from dashboard.scans.models import SourceText
from tests.support.scans import junit4, queue, work_on

repository = Team.objects.create(name="Team").repositories.create(name="shop")
files = {f"src/test/java/Telltale{n}Test.java": junit4(f"Telltale{n}Test", "telltale") for n in range(50)}
assert work_on(queue(repository, files)).status == "done"
traces = [b"elltale", *(bytes(each.compressed) for each in SourceText.objects.all())]
for step in (repository.refresh_from_db, lambda: remove_repository(repository)):
    step()
    files = [file for file in settings.DATA_DIR.rglob("*") if file.is_file()]
    print(any(trace in file.read_bytes() for file in files for trace in traces))
"""


def everything(settings):
    models = [model for model in apps.get_models() if model.__module__.startswith("dashboard.")]
    # Without the empty files that serve as locks and notes.
    paths = set(settings.DATA_DIR.glob("*/**/*")) - {
        path for path in settings.DATA_DIR.glob("run/**/*") if path.is_dir() or not path.stat().st_size
    }
    return {model: model._base_manager.count() for model in models}, paths


def test_no_row_and_no_file_is_left_and_others_keep_theirs(team, settings, tmp_path):
    kept = work_on(queue(team.repositories.create(name="kept")))
    before, report = everything(settings), report_bytes(kept)
    repository = team.repositories.create(name="doomed")
    for days in (400, 300, 200):
        aged(work_on(queue(repository)), days)
    make_origin(tmp_path / "shop", [1, 2])
    with serve_git(tmp_path) as base:
        scan_git(repository, f"{base}/shop")
        fill_history(repository)
    prune()
    queue(repository)
    default_storage.save(f"{repository.pk}/stray", ContentFile(b"source"))
    remove_repository(repository)
    assert everything(settings) == before
    assert report_bytes(kept) == report


def test_a_sweep_removes_what_another_disk_or_a_dying_scan_kept(team, repository):
    kept, repository_id = workspace.facts_cache(team.repositories.create(name="kept").pk), repository.pk
    with workspace.locked_mirror(repository_id, lambda: None):
        remove_repository(repository)
        workspace.facts_cache(repository_id)
    sweeping.sweep()
    assert [folder for _, folder in workspace.kept_folders()] == [kept]


def test_no_byte_of_the_source_is_left_in_the_data_folder(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    environment["TESTCENSUS_DATA_DIR"] = str(tmp_path)
    script = (
        f"from django.core.management import call_command\ncall_command('migrate', verbosity=0)\n{SCAN_THEN_DELETE}"
    )
    command = [sys.executable, "manage.py", "shell", "--verbosity", "0", "--command", script]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.stdout.split() == ["True", "False"], done.stderr
