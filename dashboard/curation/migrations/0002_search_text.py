from contextlib import suppress
from typing import Any

import django.db.models.deletion
from django.db import DatabaseError, migrations, models, transaction

_TEXTS = "curation_searchtext"
_TRIGRAMS = "curation_searchtext_trigrams"
_INDEX = {
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        f"CREATE INDEX {_TRIGRAMS} ON {_TEXTS} USING gin (UPPER(text) gin_trgm_ops)",
    ],
    "sqlite": [
        f"""CREATE VIRTUAL TABLE {_TRIGRAMS} USING fts5(
            text, content={_TEXTS}, content_rowid=file_id, tokenize=trigram, detail=none, columnsize=0
        )""",
        f"""CREATE TRIGGER {_TEXTS}_added AFTER INSERT ON {_TEXTS} BEGIN
            INSERT INTO {_TRIGRAMS} (rowid, text) VALUES (new.file_id, new.text);
        END""",
        f"""CREATE TRIGGER {_TEXTS}_deleted AFTER DELETE ON {_TEXTS} BEGIN
            INSERT INTO {_TRIGRAMS} ({_TRIGRAMS}, rowid, text) VALUES ('delete', old.file_id, old.text);
        END""",
    ],
}


def add_index(apps: Any, schema_editor: Any) -> None:
    drop_index(apps, schema_editor)  # A restore drops only the models' tables.
    # Searches work without it, where the extension is not allowed or SQLite is older than 3.34.
    with suppress(DatabaseError), transaction.atomic(using=schema_editor.connection.alias):
        for statement in _INDEX[schema_editor.connection.vendor]:
            schema_editor.execute(statement)


def drop_index(apps: Any, schema_editor: Any) -> None:
    kind = "TABLE" if schema_editor.connection.vendor == "sqlite" else "INDEX"
    schema_editor.execute(f"DROP {kind} IF EXISTS {_TRIGRAMS}")


def add_statistics(apps: Any, schema_editor: Any) -> None:
    """Without them, PostgreSQL takes every word for rare, and reads and sorts a whole table for a common one."""
    if schema_editor.connection.vendor == "postgresql":
        for table, column in (("scans_testinfo", "path"), ("scans_test", "name"), ("scans_test", "suite")):
            statement = f"CREATE STATISTICS IF NOT EXISTS {table}_upper_{column} ON (UPPER({column})) FROM {table}"
            schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0001_initial"),
        ("scans", "0010_admin_indexes"),
    ]

    operations = [
        migrations.CreateModel(
            name="SearchText",
            fields=[
                (
                    "file",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="scans.testinfo",
                    ),
                ),
                ("text", models.TextField()),
            ],
        ),
        migrations.RunPython(add_index, drop_index),
        migrations.RunPython(add_statistics, migrations.RunPython.noop),
    ]
