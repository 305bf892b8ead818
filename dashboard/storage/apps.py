from django.apps import AppConfig
from django.db.models.signals import post_delete


class StorageConfig(AppConfig):
    name = "dashboard.storage"

    def ready(self) -> None:
        from dashboard.storage.leftovers import note_removal

        post_delete.connect(note_removal, sender="repositories.Repository")
