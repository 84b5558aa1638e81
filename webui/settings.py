"""Django's settings, fed by the environment. docs/deployment.md describes each variable."""

from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

import environ

from arena.errors import InputError
from arena.text import quoted
from arena.wire.vetting import LOOPBACK, Network

env = environ.Env()


def _networks(name: str) -> tuple[Network, ...]:
    try:
        words = env.str(name, "").replace(",", " ").split()
        return tuple(ip_network(word, strict=False) for word in words)
    except ValueError as error:
        raise InputError(f"{name}: {error}; write it like 10.0.0.0/8,192.168.1.7") from None


def _url(name: str, example: str, *schemes: str) -> str:
    """The value is never quoted, because it may hold a password."""
    url: str = env.str(name, "").strip()
    if url and url.partition("://")[0] not in schemes:
        raise InputError(f"{name} is not a URL that we can use: write it like {example}")
    return url


def _count(name: str, default: int) -> int:
    text = env.str(name, "").strip() or str(default)
    if not text.isdecimal() or not 1 <= int(text) <= 1000:
        raise InputError(f"{name} is {quoted(text)}: give it a number from 1 to 1000")
    return int(text)


def _port(name: str, default: int) -> int:
    """Compose lets an address come before it."""
    text = env.str(name, "").strip().rpartition(":")[2] or str(default)
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise InputError(f"{name} is {quoted(text)}: give it a port from 1 to 65535")
    return int(text)


def _secret_in(file: Path) -> str:
    return file.read_text().strip() if file.is_file() else ""


# The arena

DATA_DIR = Path(env.str("ARENA_DATA", "") or "arena-data").absolute()
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SITE_URL = _url("ARENA_SITE_URL", "https://arena.example.org", "http", "https").rstrip("/")
BROKER_URL = _url("ARENA_BROKER_URL", "redis://localhost:6379/0", "redis", "rediss")
HOUSE_ADDRESS = env.str("ARENA_HOUSE_ADDRESS", "127.0.0.1:50060")
GATEWAY_URL = _url("ARENA_GATEWAY_URL", "grpcs://arena.example.org:443", "grpc", "grpcs")
GATEWAY_PORT = _port("ARENA_GATEWAY_PORT", 8001)
MATCH_SLOTS = _count("ARENA_MATCH_SLOTS", 4)
LEASE_SECONDS = _count("ARENA_LEASE_SECONDS", 20)

# Set by `arena up`. Only a site that no other machine can reach may dial this machine's ports.
LOCAL_ONLY = env.bool("ARENA_LOCAL_ONLY", False) and not SITE_URL
ALLOW_NETWORKS = _networks("ARENA_ALLOW_NETWORKS") + (LOOPBACK if LOCAL_ONLY else ())

# Storage

if _database_url := _url(
    "ARENA_DATABASE_URL", "postgres://user:password@host/arena", "postgres", "postgresql"
):
    _database = env.db_url_config(_database_url)
    _password_file = Path(env.str("ARENA_DATABASE_PASSWORD_FILE", ""))
    _database["PASSWORD"] = _database["PASSWORD"] or _secret_in(_password_file)
    _database["OPTIONS"] = {"connect_timeout": 10, **_database.get("OPTIONS", {})}
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "arena.sqlite3",
        # Several processes write. All three are needed, or they fail with "database is locked".
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Security

SECRET_KEY = env.str("ARENA_SECRET_KEY", "") or _secret_in(SECRET_KEY_FILE)
_LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    _site = urlsplit(SITE_URL)
    ALLOWED_HOSTS = [_site.netloc.removesuffix(f":{_site.port}"), *_LOCAL_HOSTS]
    CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]
else:
    ALLOWED_HOSTS = [env.str("ARENA_LISTEN_HOST", ""), *_LOCAL_HOSTS] if LOCAL_ONLY else ["*"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# A classroom is one address, so only the pair of a name and an address is locked, and not for long.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "webui.accounts.forms.attempted_username"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

# The site

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "ninja",
    "webui.accounts",
    "webui.leagues",
    "webui.learn",
    "webui.pages",
    "webui.play",
    "webui.replay",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "webui.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("fr", "Français")]
LOCALE_PATHS = [Path(__file__).parent / "locale"]
TIME_ZONE = "UTC"

# Files are served from where they are installed, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"axes": {"level": "ERROR"}, "django.request": {"level": "ERROR"}},
}
