import pytest

from dashboard.server import bucket_settings
from dashboard.server.environment import BadSetting

GOOD = {
    "TESTCENSUS_BUCKET_URL": "https://store.example.com:9000/census/a/b/",
    "TESTCENSUS_BUCKET_ACCESS_KEY": "the-id",
    "TESTCENSUS_BUCKET_SECRET_KEY": "hunter2",
    "TESTCENSUS_SECRET_KEY": "s" * 32,
    "TESTCENSUS_ENCRYPTION_KEY": "e" * 32,
}
BAD_URLS = ["", "s3://census", "https://store.example.com", "https:///census", "https://a b/census", "https://a/Census"]
BAD_URLS += ["https://id:hunter2@a/census", "https://a/census/../other", "https://a/census?x", "https://a:x/census"]


def read(monkeypatch, **changes):
    for name, value in (GOOD | changes).items():
        monkeypatch.setenv(name, value)
    return bucket_settings.read()


def test_the_url_gives_endpoint_bucket_and_folder(monkeypatch):
    found = read(monkeypatch)
    assert (found.endpoint, found.name, found.prefix) == ("https://store.example.com:9000", "census", "a/b")
    assert "hunter2" not in repr(found)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        *(("TESTCENSUS_BUCKET_URL", url) for url in BAD_URLS),
        ("TESTCENSUS_BUCKET_REGION", "west europe"),
        ("TESTCENSUS_BUCKET_ACCESS_KEY", ""),
        ("TESTCENSUS_BUCKET_SECRET_KEY", "hunter2 é"),
        ("TESTCENSUS_SECRET_KEY", ""),
        ("TESTCENSUS_ENCRYPTION_KEY", ""),
    ],
)
def test_a_bad_value_is_named_and_not_repeated(monkeypatch, variable, value):
    with pytest.raises(BadSetting, match=f"^{variable} must") as refusal:
        read(monkeypatch, **{variable: value})
    assert "hunter2" not in str(refusal.value)
