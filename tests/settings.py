"""The product's settings, cut off from any real installation that the environment points at."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import TEST_DATABASE_VARIABLE, product_variables

for name in product_variables():
    del os.environ[name]
os.environ["TESTCENSUS_DATA_DIR"] = tempfile.mkdtemp(prefix="testcensus-tests-")
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["DATABASE_URL"] = os.environ.get(TEST_DATABASE_VARIABLE, "")
atexit.register(shutil.rmtree, os.environ["TESTCENSUS_DATA_DIR"], ignore_errors=True)

from dashboard.settings import *  # noqa: E402, F403
from dashboard.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that threads lock as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0  # A connection that a thread keeps would block dropping the database.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Otherwise every test client lists all static files first.
