"""Uploads that change under a backup, and backups to and from a bucket."""

from tests.system.installation import ROOT
from tests.system.lived_in import manage, shell, small_installation

PRELUDE = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from dashboard.retention import archives, compacting
from dashboard.retention.models import Delta
from dashboard.scans import submission
from dashboard.scans.models import Scan
from tests.support.scans import queue, work_on
"""
COMPACT_DURING_A_BACKUP = """
from concurrent.futures import ThreadPoolExecutor
from random import Random
from dashboard.accounts.models import Team
from dashboard.backup import saving
from tests.support.archives import zip_bytes
from tests.support.history import cart_with

compact, compacting.compact = compacting.compact, lambda scan: None
repository = Team.objects.create(name="Checkout").repositories.create(name="shop")
for count in (1, 2):
    scan = work_on(queue(repository, zip_bytes(cart_with(count) | {"logo.png": Random(0).randbytes(100_000)})))

def after_the_snapshot(models, names=saving._uploads):
    found = names(models)
    ThreadPoolExecutor().submit(compact, scan).result()
    return found

saving._uploads = after_the_snapshot
with open("during.tar.gz", "wb") as file:
    saving.back_up(file)
"""
PRUNE_THE_BASE_AND_RESCAN = """
base, last = Scan.objects.order_by("pk")[:2]
is_pruned = archives.delete_unless_in_use(base.repository, base.archive.name)
print(is_pruned, Delta.objects.get().base == base.archive, work_on(submission.rescan(last, None)).status)
"""


def test_an_upload_compacted_during_a_backup_keeps_its_base_in_a_bucket_and_back(tmp_path, bucket):
    with (
        small_installation(tmp_path / "old") as old,
        small_installation(tmp_path / "new", **bucket.settings) as in_bucket,
        small_installation(tmp_path / "back") as back,
    ):
        manage(old, "migrate")
        shell(old, PRELUDE + COMPACT_DURING_A_BACKUP)

        manage(in_bucket, "restore", old.folder / "during.tar.gz")
        delta, base = sorted(bucket.sizes().values())
        assert delta < base / 10
        assert shell(in_bucket, PRELUDE + PRUNE_THE_BASE_AND_RESCAN) == "False True done"

        manage(in_bucket, "backup", tmp_path / "of-bucket.tar.gz")
        with bucket.server.down():
            refused = in_bucket.run("manage", "backup", tmp_path / "none.tar.gz")
        assert (refused.returncode, list(tmp_path.glob("*none*"))) == (2, [])
        assert "does not answer" in refused.stderr

        manage(back, "restore", tmp_path / "of-bucket.tar.gz")
        assert shell(back, PRELUDE + PRUNE_THE_BASE_AND_RESCAN) == "False True done"
