from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "dashboard.api"

    def ready(self) -> None:
        from dashboard.api.pushes.rescanning import conventions_of_push
        from dashboard.scans.hooks import file_conventions_wanted

        file_conventions_wanted.connect(conventions_of_push)
