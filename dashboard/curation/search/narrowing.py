"""The few files that a search need look at."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import Q

from dashboard.curation.models import SearchText
from dashboard.curation.search import TRIGRAM_TABLE
from dashboard.curation.search.indexing import last_indexed_id
from dashboard.scans.models import TestInfo

# What more files hold is common enough to fill a list soon without an index.
MAX_FILES = 2000
MAX_TRIGRAMS = 100


def files_that_may_hold(words: Sequence[str]) -> list[int] | None:
    """Ids, among them of every file that has each word in its path, or in a name of its tests or suites.

    None if that would be too many, or if the index cannot tell.
    """
    words = [word for word in words if len(word) >= 3]
    if not words:
        return None
    # Before the index is asked, or a file that is indexed meanwhile would be in neither list.
    unindexed = list(TestInfo.objects.filter(pk__gt=last_indexed_id()).values_list("pk", flat=True)[: MAX_FILES + 1])
    found = unindexed + (_ask_trigram_table(words) if _has_trigram_table() else _ask_texts(words))
    return found if len(found) <= MAX_FILES else None


def _ask_texts(words: Sequence[str]) -> list[int]:
    """PostgreSQL uses its index for this by itself."""
    texts = SearchText.objects.filter(*(Q(text__icontains=word) for word in words))
    return list(texts.values_list("pk", flat=True)[: MAX_FILES + 1])


def _has_trigram_table() -> bool:
    if connection.vendor != "sqlite":
        return False
    with connection.cursor() as cursor:
        return bool(cursor.execute("SELECT 1 FROM sqlite_master WHERE name = %s", [TRIGRAM_TABLE]).fetchone())


def _ask_trigram_table(words: Sequence[str]) -> list[int]:
    # Side by side. Overlapping ones would take three times as long, and rule out few more files.
    trigrams = [word[start : start + 3] for word in words for start in (*range(0, len(word) - 3, 3), len(word) - 3)]
    query = " AND ".join('"{}"'.format(trigram.replace('"', '""')) for trigram in trigrams[:MAX_TRIGRAMS])
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT rowid FROM {TRIGRAM_TABLE}(%s) LIMIT %s", [query, MAX_FILES + 1])
        return [file_id for (file_id,) in cursor.fetchall()]
