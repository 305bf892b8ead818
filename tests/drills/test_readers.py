import re
import subprocess
import sys

import httpx
import pytest

from drills.readers.answers import Wrong, claims_of, holds
from tests.support.services import require
from tests.system.installation import ROOT


def answer(status=200, **content):
    return httpx.Response(status, **content)


@pytest.mark.parametrize(
    ("url", "response"),
    [
        ("/repositories/1/", answer(500)),
        ("/repositories/1/", answer(text="<html><body>")),
        ("/api/v1/scans/7/report", answer(409, json={"detail": "Scan 7 has no results. It failed."})),
    ],
)
def test_an_error_or_a_cut_page_is_wrong(url, response):
    with pytest.raises(Wrong):
        list(claims_of(url, response))


def test_half_a_list_does_not_hold_against_the_whole():
    half, whole = (answer(json={"scan": 7, "count": count}) for count in (1, 2))
    (claim,) = claims_of("/api/v1/repositories/1/tests", half)

    assert claim.url == "/api/v1/scans/7/tests"
    assert (holds(claim, half), holds(claim, whole)) == (True, False)


def test_a_listed_total_must_be_the_scans_own():
    listed = answer(json={"repositories": [{"current_scan": 7, "totals": {"tests": 5}}]})
    (claim,) = claims_of("/api/v1/repositories", listed)

    assert [holds(claim, answer(json={"totals": {"tests": tests}})) for tests in (5, 6)] == [True, False]


@pytest.mark.parametrize("options", [[], ["--postgres"]])
def test_readers_see_no_error_during_scans(options):
    if options:
        require("postgresql"), require("redis")
    command = [sys.executable, "-m", "drills.readers", "--scans", "4", "--files", "200", *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) distinct answers", done.stdout)[1]) > 0
