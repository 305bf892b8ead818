import pytest
from django.contrib.auth.models import User

from dashboard.history.child.census import read_files, read_idle_tests
from dashboard.history.models import Job, Point
from dashboard.repositories.models import Repository
from dashboard.scans import models
from detector.errors import InputError
from drills import company
from drills.company.codebase import Codebase
from drills.company.recording import Recording, census_of_folder


def test_a_hundredth_of_the_company_has_a_hundredth_of_each_size(db):
    company.generate(0.01)

    large = Repository.objects.get(name=company.LARGE_REPOSITORY)
    assert Repository.objects.count() == 5
    assert Repository.objects.visible_to(User.objects.get(username=company.MEMBER)).count() == 3
    assert models.TestInfo.objects.in_scan(large.current_scan).count() == 500
    tests = models.Test.objects.counted_in(large.current_scan)
    assert tests.count() == 2000
    assert {test.shown_status for test in tests} == {"active", "skipped", "focused", "unreachable"}
    assert {test.shown_framework for test in tests} == {"junit4", "junit5", "pytest", "jest"}
    assert large.scans.done().count() == 3
    assert large.overrides.exists()
    assert large.dismissals.exists()
    assert Point.objects.line_of(large).count() == 50
    assert not Point.objects.lagging().exists()
    assert {job.status for job in Job.objects.all()} == {"done"}


def test_a_point_of_the_past_is_what_the_engine_says_of_that_step(tmp_path):
    codebase = Codebase(200, seed=3, files_in_a_module=20)
    for path, text in codebase.at(20).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)

    derived, measured = dict(Recording(codebase).past())[20], census_of_folder(tmp_path)

    assert sorted(map(repr, read_files(derived.files))) == sorted(map(repr, read_files(measured.files)))
    assert sorted(map(repr, read_idle_tests(derived.idle_tests))) == sorted(
        map(repr, read_idle_tests(measured.idle_tests))
    )


def test_the_seed_settles_the_sources():
    assert Codebase(100, seed=1).files == Codebase(100, seed=1).files != Codebase(100, seed=2).files


def test_a_database_in_use_is_refused(repository):
    with pytest.raises(InputError, match="already has"):
        company.generate(0.01)
    assert Repository.objects.count() == 1
