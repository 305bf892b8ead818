from celery import shared_task

from dashboard.curation.removal import erase_for_a_while
from dashboard.curation.search.indexing import index_for_a_while


@shared_task(ignore_result=True)
def erase(repository_id: int | None = None) -> None:
    """Without an id, it makes up for lost messages and dead workers."""
    if erase_for_a_while(repository_id):
        erase.delay(repository_id)  # To the back of the queue.


@shared_task(ignore_result=True)
def index_new_files() -> None:
    if index_for_a_while():
        index_new_files.delay()
