"""Times the admin on a million files and a million tests, in a scratch SQLite database.

    python benchmarks/admin.py [FOLDER] [--fraction F]

A FOLDER keeps the generated database for the next run. Each time is also given as a ratio to the admin's
front page, which reads no large table.
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path
from time import perf_counter, process_time

import django

# The first repository is as large as one scan may be.
FILES_OF_THE_LARGEST = 200_000
OTHER_REPOSITORIES, FILES_OF_EACH_OTHER = 200, 4_000
LOG_ENTRIES = 1_000_000
USERS = 2_000
OVERRIDES_PER_REPOSITORY = 50


def generate(fraction):
    from auditlog.models import LogEntry
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection, transaction

    from dashboard.accounts.models import ApiToken, Membership, Team
    from dashboard.curation.models import Convention, Override
    from dashboard.scans.models import Scan, ScanFile, Signal, Test, TestInfo

    def multiply(row, source, **expressions):
        """Inserts a copy of the unsaved `row` for each row of `source`, with SQL expressions for some columns."""
        fields = [field for field in row._meta.concrete_fields if not field.primary_key]
        columns = ", ".join(f'"{field.column}"' for field in fields)
        values = ", ".join(expressions.get(field.column, "%s") for field in fields)
        constants = [
            field.get_db_prep_save(field.pre_save(row, True), connection)
            for field in fields
            if field.column not in expressions
        ]
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {row._meta.db_table} ({columns}) SELECT {values} FROM {source}", constants)

    def numbers(count):
        return f"(WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < {count}) SELECT n FROM s)"

    def part_of(count):
        return max(round(count * fraction), 1)

    sizes = [part_of(FILES_OF_THE_LARGEST)] + [FILES_OF_EACH_OTHER] * part_of(OTHER_REPOSITORIES)
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        admin = User.objects.create_superuser("admin")
        ApiToken.objects.issue(admin, "ci")
        team = Team.objects.create(name="Everyone")
        multiply(User(), numbers(part_of(USERS)), username="'user' || n")
        multiply(Membership(team=team), "auth_user", user_id="id")
        for number, files in enumerate(sizes):
            repository = team.repositories.create(name=f"repository-{number}")
            repository.current_scan = Scan.objects.create(repository=repository, status="done", kind="sample")
            repository.save()
            multiply(Scan(repository=repository, status="failed", kind="sample"), numbers(100))
            multiply(
                TestInfo(repository=repository, is_test=True, test_count=4, language="java", framework="junit4"),
                numbers(files),
                digest="hex(randomblob(16))",
                path="printf('module%%03d/src/test/java/org/example/shop/Cart%%06dTest.java', n / 500, n)",
                role="CASE WHEN n %% 4 = 0 THEN 'test' WHEN n %% 100 = 1 THEN 'lookalike' ELSE 'production' END",
            )
            own = f"scans_testinfo WHERE repository_id = {repository.pk}"
            multiply(ScanFile(scan=repository.current_scan), f"{own} ORDER BY id", info_id="id")
            override = Override(repository=repository, role="support", reason="Generated", is_exact=True)
            multiply(override, numbers(OVERRIDES_PER_REPOSITORY), pattern="'gone/File' || n || '.java'")
            Convention.objects.create(repository=repository, kind="folder", name="it")
        test = Test(framework="junit4", status="active", parameterized=False, inherited=False, line=1)
        four_each = f"scans_testinfo CROSS JOIN {numbers(4)} WHERE scans_testinfo.role = 'test'"
        multiply(test, four_each, info_id="id", name="'addsItem' || id || n", suite="'org.example.Cart' || id")
        multiply(Signal(position=0, text="annotation:@Test"), "scans_testinfo WHERE role = 'test'", info_id="id")
        multiply(LogEntry.objects.first(), numbers(part_of(LOG_ENTRIES)), object_repr="'entry ' || n", object_pk="n")


def measure():
    from django.contrib import admin
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client

    from dashboard.curation.models import Lookalike, Override

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username="admin"))
    client.get("/admin/")
    times = []

    def visit(url, data=None):
        start, cpu_start = perf_counter(), process_time()
        queries = []
        with connection.execute_wrapper(lambda execute, *query: queries.append(query[0]) or execute(*query)):
            response = client.post(f"/admin/{url}", data) if data else client.get(f"/admin/{url}")
        times.append(process_time() - cpu_start)
        print(
            f"{perf_counter() - start:6.2f} s {times[-1]:6.2f} s CPU {times[-1] / times[0]:6.0f}x "
            f"{len(queries):5} queries  {response.status_code} {'POST' if data else 'GET'} {url}",
            flush=True,
        )
        # A form that is refused answers 200, and would be timed as if it had been saved.
        assert response.status_code == (302 if data else 200), url
        return response

    visit("")
    for model in admin.site._registry:
        changelist = f"{model._meta.app_label}/{model._meta.model_name}/"
        listing = visit(changelist).context_data["cl"]
        for row in listing.result_list[:1]:
            visit(f"{changelist}{row.pk}/change/")
        visit(f"{changelist}?q=nowhere")
        for spec in listing.filter_specs:
            if choices := getattr(spec, "parameter_name", None) and spec.lookup_choices:
                for value in dict.fromkeys([choices[0][0], choices[-1][0]]):
                    visit(f"{changelist}?{spec.parameter_name}={value}")
    visit("scans/testinfo/?q=Cart&p=200")
    visit("scans/test/?q=addsItem&p=200")
    visit("curation/override/add/?from_file=4")
    for pattern in ("module007/", "**/*Test.java"):
        visit(f"curation/override/matches/?repository=1&pattern={pattern}")
        visit("curation/override/add/", {"repository": 1, "pattern": pattern, "excluded": "on", "reason": "Timed"})
        visit(f"curation/override/{Override.objects.get(pattern=pattern).pk}/delete/", {"post": "yes"})
    ids = list(Lookalike.objects.filter(repository=1, role="lookalike").values_list("pk", flat=True)[:50])
    visit("curation/lookalike/", {"action": "mark_production", "_selected_action": ids, "reason": "Timed"})
    visit("repositories/repository/1/delete/")
    for repository_id in (2, 1):
        visit(f"repositories/repository/{repository_id}/delete/", {"post": "yes"})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?")
    parser.add_argument("--fraction", type=float, default=1, help="generate only this part of the rows")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(arguments.folder or scratch, f"million-{arguments.fraction}.sqlite3")
        database = Path(scratch, "timed.sqlite3")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="dashboard.settings",
            TESTCENSUS_DATA_DIR=scratch,
            DATABASE_URL=f"sqlite:///{database}",
            REDIS_URL="",
        )
        django.setup()
        if kept.exists():
            shutil.copy(kept, database)
        else:
            generate(arguments.fraction)
            django.db.connection.close()
            shutil.copy(database, kept)
        measure()


if __name__ == "__main__":
    main()
