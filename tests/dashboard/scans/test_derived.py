import pytest
from django.db import OperationalError

from dashboard.scans import derived
from dashboard.scans.models import Derived
from tests.support.scans import CART_TEST, SHOP


@pytest.fixture
def scan(repository, make_scan):
    return make_scan(repository, SHOP)


def value_of(scan, made, *inputs):
    return derived.stored(derived.key_of_scan(scan, "answer", *inputs), int, lambda: made)


def test_another_process_reads_what_one_has_worked_out(scan):
    assert value_of(scan, 1) == 1
    derived.forget_all()
    assert value_of(scan, 2) == 1


def test_curation_and_other_inputs_replace_the_stored_value(scan, repository):
    value_of(scan, 1)
    repository.overrides.create(pattern=CART_TEST, excluded=True, reason="Generated")
    assert value_of(scan, 2) == 2
    assert value_of(scan, 3, "another goal") == 3
    assert Derived.objects.count() == 1


def test_an_upgrade_works_it_out_again(scan, monkeypatch):
    value_of(scan, 1)
    monkeypatch.setattr(derived, "_code_version", lambda: "newer")
    assert value_of(scan, 2) == 2


def test_a_database_that_takes_no_write_fails_no_reader(scan, monkeypatch):
    def refuse(*arguments, **options):
        raise OperationalError("database is locked")

    monkeypatch.setattr(Derived.objects, "bulk_create", refuse)
    assert value_of(scan, 1) == 1
    assert not Derived.objects.exists()


def test_the_least_recent_value_makes_room_even_for_one_beyond_the_limit():
    def remember(key, value):
        return derived.remembered(key, lambda: value, lambda _: 2 * derived.REMEMBERED_BYTES)

    assert [remember(key, "first") for key in "abc"] == ["first"] * 3
    assert [remember(key, "again") for key in "cba"] == ["first", "first", "again"]
