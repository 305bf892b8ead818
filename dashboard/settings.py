"""Django's settings. All that an operator can change comes from the environment; see docs/settings.md."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.conf import global_settings

from dashboard.server import bucket_settings, data_dir, environment, oidc_settings

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries the templates inside the package; a checkout has them beside it.
CHECKOUT = None if (PACKAGE_DIR / "templates" / "base.html").exists() else PACKAGE_DIR.parent

# Storage and queue

DATA_DIR = data_dir.prepare(CHECKOUT)
BUCKET = bucket_settings.read()  # Before a key is made, which it forbids.
SECRET_KEY = data_dir.secret_key("TESTCENSUS_SECRET_KEY", DATA_DIR)
_old_keys = environment.secret("TESTCENSUS_OLD_ENCRYPTION_KEYS")
# The first encrypts. The others only decrypt, until `rotate_secrets` has run.
ENCRYPTION_KEYS = [
    data_dir.secret_key("TESTCENSUS_ENCRYPTION_KEY", DATA_DIR, "encryption-key"),
    *_old_keys.split(),
    # A key may hold spaces itself, and then has a line of its own.
    *(line.strip() for line in _old_keys.splitlines() if " " in line.strip()),
]
DATABASES = {"default": environment.database("DATABASE_URL", DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = environment.redis_url("REDIS_URL")
MEDIA_ROOT = DATA_DIR / "uploads"
STORAGES = {
    **global_settings.STORAGES,
    **({"default": {"BACKEND": "dashboard.storage.bucket.Bucket"}} if BUCKET else {}),
}
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "tmp"  # /tmp is often memory, and a move within one disk copies nothing.
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "dashboard.scans.receiving.LockingUploadHandler",
]
WEB_PROCESSES = environment.positive_number("TESTCENSUS_WEB_PROCESSES", 2)
WORKER_PROCESSES = environment.positive_number("TESTCENSUS_WORKER_PROCESSES", 2)
SWEEP_SECONDS = environment.positive_number("TESTCENSUS_SWEEP_SECONDS", 15)

# What may be scanned

GIT_ALLOWED_HOSTS = environment.hosts("TESTCENSUS_GIT_ALLOWED_HOSTS")
MAX_UPLOAD_MB = environment.positive_number("TESTCENSUS_MAX_UPLOAD_MB", 500)
MAX_UNPACKED_MB = environment.positive_number("TESTCENSUS_MAX_UNPACKED_MB", 2048)
MAX_FILE_MB = environment.positive_number("TESTCENSUS_MAX_FILE_MB", 5)
MAX_FILES = environment.positive_number("TESTCENSUS_MAX_FILES", 200_000)
MAX_CLONE_MB = environment.positive_number("TESTCENSUS_MAX_CLONE_MB", 4096)
MAX_CLONE_SECONDS = environment.positive_number("TESTCENSUS_MAX_CLONE_SECONDS", 1800)
MAX_SCAN_SECONDS = environment.positive_number("TESTCENSUS_MAX_SCAN_SECONDS", 900)
MAX_SCAN_MEMORY_MB = environment.positive_number("TESTCENSUS_MAX_SCAN_MEMORY_MB", 4096)
MAX_SUBMISSIONS_PER_MINUTE = environment.positive_number("TESTCENSUS_MAX_SUBMISSIONS_PER_MINUTE", 300)

# How long things are kept. 0 is for ever.

KEEP_SCANS_DAYS = environment.count("TESTCENSUS_KEEP_SCANS_DAYS", 180)
KEEP_BRANCH_SCANS_DAYS = environment.count("TESTCENSUS_KEEP_BRANCH_SCANS_DAYS", 30)
KEEP_ARCHIVES_DAYS = environment.count("TESTCENSUS_KEEP_ARCHIVES_DAYS", 30)
KEEP_CACHES_DAYS = environment.count("TESTCENSUS_KEEP_CACHES_DAYS", 30)

# Who may connect

PUBLIC_URL = environment.origin("TESTCENSUS_PUBLIC_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.hosts("TESTCENSUS_ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(environment.bracketed(urlsplit(PUBLIC_URL).hostname or ""))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SILENCED_SYSTEM_CHECKS = [
        # The redirect to https is the proxy's job. This server speaks only plain http, also to callers on loopback.
        "security.W008",
        # HSTS for subdomains, and preloading, bind hosts that are not ours. That is for the domain's owner to choose.
        "security.W005",
        "security.W021",
    ]
# The server speaks no TLS itself, so with https there is at least one.
PROXY_COUNT = environment.count("TESTCENSUS_PROXY_COUNT", 1 if PUBLIC_URL.startswith("https:") else 0)
SESSION_COOKIE_NAME = "testcensus_session"  # Cookies ignore the port, and other Django sites run on localhost too.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],  # The API's docs page has its icons inside its style sheet.
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "repositories:list"
OIDC = oidc_settings.read(PUBLIC_URL)
PASSWORD_RESET_TIMEOUT = 2 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

# Mail

vars().update(environment.mail_server("TESTCENSUS_EMAIL_URL"))
DEFAULT_FROM_EMAIL = environment.mail_address(
    "TESTCENSUS_EMAIL_FROM", f"TestCensus <testcensus@{urlsplit(PUBLIC_URL).hostname or 'localhost'}>"
)
SENDS_MAIL = bool(environment.secret("TESTCENSUS_EMAIL_URL"))
if SENDS_MAIL and not PUBLIC_URL:
    raise environment.BadSetting("TESTCENSUS_EMAIL_URL", "needs TESTCENSUS_PUBLIC_URL too, for the links in mails.")

# The application

INSTALLED_APPS = [
    "dashboard.curation.apps.CensusAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth.account",
    "allauth.socialaccount",
    "auditlog",
    "csp",
    "django_htmx",
    "ninja",
    "template_partials",
    "dashboard.accounts",
    "dashboard.repositories",
    "dashboard.scans",
    "dashboard.curation",
    "dashboard.reports",
    "dashboard.history",
    "dashboard.compare",
    "dashboard.migration",
    "dashboard.credentials",
    "dashboard.updates",
    "dashboard.sharing",
    "dashboard.weekly",
    "dashboard.retention",
    "dashboard.storage",
    "dashboard.api",
    "dashboard.monitoring",
    "dashboard.backup",
    "dashboard.server",
]
MIDDLEWARE = [
    "dashboard.monitoring.logs.pages.LogSubjectMiddleware",
    "dashboard.server.health.health_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "dashboard.retention.gone.PrunedScanMiddleware",
    "dashboard.server.clients.AuditMiddleware",
]
ROOT_URLCONF = "dashboard.urls"
WSGI_APPLICATION = "dashboard.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(CHECKOUT or PACKAGE_DIR) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "dashboard.accounts.context.ways_in",
            ]
        },
    }
]
USE_TZ = True
TIME_ZONE = "UTC"
STATIC_URL = "static/"
STATICFILES_DIRS = [PACKAGE_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # Served from where they are installed, so there is no collectstatic step.

# Logs and metrics

METRICS_TOKEN = environment.token("TESTCENSUS_METRICS_TOKEN")
LOG_FORMAT = environment.choice("TESTCENSUS_LOG_FORMAT", ("plain", "json"), "plain")
LOG_LEVEL = environment.choice("TESTCENSUS_LOG_LEVEL", ("debug", "info", "warning", "error"), "info").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "dashboard.monitoring.logs.formats.Plain"},
        "json": {"()": "dashboard.monitoring.logs.formats.Json"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["stderr"], "level": "WARNING" if LOG_LEVEL == "INFO" else LOG_LEVEL},
    "loggers": {
        "dashboard": {"level": LOG_LEVEL},
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR"},  # A 404 is no news.
        # At `debug` they would log signed requests.
        **{
            name: {"level": "ERROR" if LOG_LEVEL == "ERROR" else "WARNING"}
            for name in ("boto3", "botocore", "s3transfer")
        },
        "gunicorn.error": {"handlers": [], "propagate": True},  # In our form, not its own.
    },
}
