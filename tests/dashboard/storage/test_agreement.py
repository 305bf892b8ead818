import pytest

from dashboard.server.bucket_settings import BucketSettings
from dashboard.storage import agreement
from dashboard.storage.models import Fingerprint
from detector.errors import InputError

pytestmark = pytest.mark.django_db


def bucket_at(endpoint):
    return BucketSettings(endpoint, "census", "", "us-east-1", "id", "secret")


@pytest.fixture
def recorded(settings):
    settings.BUCKET = bucket_at("http://127.0.0.1:1")
    agreement.record()


@pytest.mark.usefixtures("recorded")
@pytest.mark.parametrize(
    ("setting", "value", "variable"),
    [
        ("SECRET_KEY", "another", "TESTCENSUS_SECRET_KEY"),
        ("ENCRYPTION_KEYS", ["another"], "TESTCENSUS_ENCRYPTION_KEY"),
        ("BUCKET", None, "TESTCENSUS_BUCKET_URL"),
    ],
)
def test_a_machine_that_differs_is_refused(settings, setting, value, variable):
    setattr(settings, setting, value)
    with pytest.raises(InputError, match=f"web server's {variable}\\."):
        agreement.require()


@pytest.mark.usefixtures("recorded")
def test_a_rotation_and_another_name_for_the_host_are_no_difference(settings):
    settings.ENCRYPTION_KEYS = ["the new key", *settings.ENCRYPTION_KEYS]
    settings.BUCKET = bucket_at("http://localhost:1")
    assert (Fingerprint.objects.count(), agreement.differences()) == (3, [])
