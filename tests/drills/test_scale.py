import re
import subprocess
import sys
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from drills.scale.address import ADMIN, Address
from drills.scale.addresses import UNMEASURED, all_addresses
from drills.scale.printing import print_verdict
from drills.scale.verdicts import MEGABYTE, Result, Rules, Side
from tests.support.url_table import all_routes
from tests.system.installation import ROOT

RULES = Rules(growth=10)
PAGE, DOWNLOAD = Address("/"), Address("/?format=csv", is_download=True)


def result(address=PAGE, **large):
    small = {"times": [0.01], "statuses": {200}, "queries": 5}
    return Result(address, ADMIN, Side(**small), Side(**small | large))


def test_no_route_that_answers_a_get_is_forgotten(client, admin):
    ones = defaultdict(lambda: 1)
    measured = {resolve(urlsplit(each.template.format_map(ones)).path).view_name for each in all_addresses()}
    excused = set().union(*UNMEASURED.values())
    client.force_login(admin)

    def answers_a_get(route):
        """Not the admin's forms that its lists forbid, nor its `history`, which leads to the audit log."""
        if not route.name.partition(":")[2] or re.fullmatch(r"admin:\w+_history", route.name):
            return False
        if re.fullmatch(r"admin:\w+_(add|delete)", route.name):
            return False  # `admin_addresses` asks each list whether it has them.
        url = route.url(dict.fromkeys(route.parameters, 1))
        return resolve(url).view_name == route.name and client.get(url).status_code != 405

    left = [route for route in all_routes() if route.name not in measured | excused]
    assert [str(route) for route in left if answers_a_get(route)] == []
    assert excused <= {route.name for route in all_routes()} - measured


@pytest.mark.parametrize(
    ("measured", "misses"),
    [
        (result(times=[0.02]), []),
        (result(times=[0.021]), ["time"]),
        (result(queries=6), ["queries"]),
        (result(Address("/?q=x"), queries=7), []),
        (result(Address("/?q=x"), queries=8), ["queries"]),
        (result(statuses={200, 500}), ["status"]),
        (result(DOWNLOAD, times=[0.12], queries=50, memory=5 * MEGABYTE), []),
        (result(DOWNLOAD, times=[0.2]), ["time"]),
        (result(DOWNLOAD, memory=20 * MEGABYTE), ["memory"]),
    ],
)
def test_what_counts_as_a_miss(measured, misses):
    assert measured.misses(RULES) == misses
    assert print_verdict([measured], RULES) == (1 if misses else 0)


def test_queries_and_memory_do_not_grow_with_the_data():
    done = subprocess.run([sys.executable, "-m", "drills.scale", "--quick"], cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr + done.stdout.partition("\nPages: ")[2]
    assert int(re.search(r"PASS: all (\d+) hold", done.stdout)[1]) > 500
