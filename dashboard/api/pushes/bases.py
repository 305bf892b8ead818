"""The scans that a push can be compared with."""

from typing import Literal, NamedTuple

from django.db.models import F
from django.utils import timezone

from dashboard.scans.models import Scan

Relation = Literal["merge-base", "ancestor", "latest"]
MOST_CONSIDERED = 20
MOST_UNFINISHED = 3


class Base(NamedTuple):
    scan: Scan
    relation: Relation


def bases_for(scan: Scan, merge_base: str, ancestors: list[str]) -> list[Base]:
    """Best first. Only the last can be done: those before it are under way, and worth the wait."""
    others = (
        Scan.objects.filter(repository=scan.repository_id, base_rescan=None)
        .exclude(pk=scan.pk)
        .exclude(status__in=[Scan.Status.FAILED, Scan.Status.CANCELLED])
        .order_by("-input_at", "-pk")
    )
    if scan.on_mainline:
        others = others.filter(on_mainline=True, input_at__lte=scan.input_at)
        # A job that is run again must get the verdict that it got before.
        others = others.exclude(commit=scan.commit) if scan.commit else others
    elif scan.commit:
        ancestors = [scan.commit, *ancestors]
    line = others.filter(on_mainline=True)
    newest_commit_first = (F("committed_at").desc(nulls_last=True), "-input_at", "-pk")
    contained = list(line.filter(commit__in=ancestors).order_by(*newest_commit_first)[:MOST_CONSIDERED])
    # Of any branch, since a pull request may have another target than the default one.
    exact = list(others.filter(commit=merge_base)[:MOST_CONSIDERED]) if merge_base else []
    if contained and any(each.on_mainline for each in exact):
        # A clone that has not fetched for a while takes too old a commit for the merge base.
        exact = [each for each in contained if each.commit == contained[0].commit]
    current = list(line.filter(pk=scan.repository.current_scan_id or 0))
    choices: list[tuple[Relation, list[Scan]]] = [
        ("merge-base", exact),
        ("ancestor", contained),
        ("latest", current or list(line[:MOST_CONSIDERED])),
    ]
    bases: dict[int, Base] = {}
    for relation, scans in choices:
        for each in scans:
            if not each.is_unfinished:
                Scan.objects.filter(pk=each.pk).update(needed_at=timezone.now())
                return [*bases.values(), Base(each, relation)]
            if len(bases) < MOST_UNFINISHED:
                bases.setdefault(each.pk, Base(each, relation))
    return list(bases.values())
