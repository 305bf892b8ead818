"""The addresses of the HTML pages, their partials and their downloads."""

from drills.scale.address import ADMIN, LAST, Address, variants

REPOSITORY = "/repositories/{repository}"
SEARCHES = ("q={rare}", "q={common}", "q={absent}")
LAST_PAGE = f"page={LAST}"
SIDES = "old=scan:{earlier_scan}&new=scan:{scan}"


def _sorts(*keys: str) -> list[str]:
    return [f"sort={key}" for key in keys]


def _list(name: str, *queries: str) -> list[Address]:
    path = f"{REPOSITORY}/{name}/"
    return [*variants(path, "", LAST_PAGE, *SEARCHES, *queries), *_downloads(path)]


def _downloads(path: str, *tables: str) -> list[Address]:
    queries = [f"format=csv&table={table}" for table in tables] or ["format=csv"]
    return variants(path, *queries, is_download=True, users=(ADMIN,))


def _filtered_downloads(name: str, *queries: str) -> list[Address]:
    queries = tuple(f"{query}&format=csv" for query in queries)
    return variants(f"{REPOSITORY}/{name}/", *queries, is_download=True, users=(ADMIN,))


PAGES = [
    *variants("/", "", LAST_PAGE, "q={name}", "state=unreachable", "framework={framework}", "team={team}"),
    *variants("/", *_sorts("name", "-tests", "migration", "-scanned")),
    *_downloads("/", "repositories", "teams"),
    Address("/submit/"),
    Address("/submit/many/", users=(ADMIN,)),
    *variants(f"{REPOSITORY}/scans/", "", LAST_PAGE),
    *_downloads(f"{REPOSITORY}/scans/"),
    Address(f"{REPOSITORY}/scans/{{scan}}/"),
    Address(f"{REPOSITORY}/scans/{{scan}}/progress/", is_htmx=True),
    *variants(f"{REPOSITORY}/", "", LAST_PAGE, "group=family", "sort=-tests", "sort=module", "scan={earlier_scan}"),
    *_downloads(f"{REPOSITORY}/"),
    *_list(
        "files",
        *_sorts("path", "-module", "role", "framework"),
        *("role=test", "role=excluded", "framework={framework}", "module={module}", "only=mixed", "only=overridden"),
    ),
    *_list(
        "tests",
        *_sorts("name", "-path", "framework", "-status"),
        *("status=active", "status=unreachable", "framework={framework}", "module={module}", "origin=inherited"),
        *("only=parameterized", "path={path}", "inherited_from={base_path}", "cause={rule}", "finding={finding}"),
        *("tag={tag}", "trait={trait}", "scan={earlier_scan}"),
    ),
    *_list("skipped", *_sorts("name", "reason"), "age=quarter", "owner={owner}", "module={module}"),
    *variants(f"{REPOSITORY}/findings/", "", *SEARCHES, "sort=path", "module={module}", "finding={finding}"),
    *variants(f"{REPOSITORY}/findings/", LAST_PAGE, "cause={rule}", "state=dismissed"),
    *_downloads(f"{REPOSITORY}/findings/"),
    *_list("passed-over", "sort=reason", "reason={passed_over_reason}"),
    *variants(f"{REPOSITORY}/file/", "path={path}", "path={finding_path}", "path={base_path}"),
    *variants(f"{REPOSITORY}/migration/", "", "sort=name", "all=modules", "all=blockers"),
    *_downloads(f"{REPOSITORY}/migration/", "modules", "owners", "blockers", "burn-down"),
    *_list("migration/classes", "sort=class", "readiness=ready", "module={module}", "owner={owner}"),
    *_list("migration/files", "sort=path", "module={module}", "owner={owner}"),
    *_list("migration/tests", "sort=name", "only=old", "module={module}", "owner={owner}"),
    *_filtered_downloads("migration/tests", "q={common}&only=old&sort=-name"),
    *variants(f"{REPOSITORY}/compare/", "", SIDES, f"{SIDES}&{LAST_PAGE}", f"{SIDES}&kind=lost", f"{SIDES}&q=test"),
    *_filtered_downloads("compare", SIDES, "old=scan:{scan}&new=scan:{migrated_scan}"),
    *_filtered_downloads("compare", "old=scan:{scan}&new=scan:{moved_scan}"),
    Address(f"{REPOSITORY}/compare/progress/?{SIDES}", is_htmx=True),
    *variants(f"{REPOSITORY}/history/", "", LAST_PAGE, "module={module}"),
    *_downloads(f"{REPOSITORY}/history/"),
    *_filtered_downloads("history", "module={module}"),
    Address(f"{REPOSITORY}/history/progress/", is_htmx=True),
    *variants(f"{REPOSITORY}/history/{{point}}/", "", LAST_PAGE, "module={module}"),
    *_downloads(f"{REPOSITORY}/history/{{point}}/", "totals", "modules"),
    *(Address(f"{REPOSITORY}/settings/{part}/", users=(ADMIN,)) for part in ("credentials", "updates", "sharing")),
    Address("/badges/{badge}.svg"),
    Address("/weekly/"),
    Address("/weekly/{team}/preview/"),
    Address("/weekly/unsubscribe/{unsubscribe}/"),
    *(Address(f"/accounts/{page}/") for page in ("password", "tokens", "teams", "teams/{team}", "profile")),
]
