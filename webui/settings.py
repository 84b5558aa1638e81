"""Django's settings, fed by the environment. docs/reference/settings.md describes each variable."""

from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import environ

from arena.errors import InputError
from arena.folders.packing import DEFAULT_MEGABYTES
from arena.text import quoted
from arena.wire.client.vetting import LOOPBACK, Network
from webui.guards.policy import POLICY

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


def _site_url(name: str, example: str) -> str:
    url = _url(name, example, "http", "https")
    with suppress(ValueError):
        if not url or (urlsplit(url).hostname and urlsplit(url).port != 0):
            return url.rstrip("/")
    raise InputError(f"{name} has a bad host or port: write it like {example}")


def _count(name: str, default: int, least: int = 1, most: int = 1000) -> int:
    text = env.str(name, "").strip() or str(default)
    if not text.isdecimal() or len(text) > 20 or not least <= int(text) <= most:
        raise InputError(f"{name} is {quoted(text)}: give it a number from {least} to {most}")
    return int(text)


def _path(name: str) -> Path | None:
    text = env.str(name, "").strip()
    return Path(text).absolute() if text else None


def _port(name: str, default: int) -> int:
    """Compose lets an address come before it."""
    text = env.str(name, "").strip().rpartition(":")[2] or str(default)
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise InputError(f"{name} is {quoted(text)}: give it a port from 1 to 65535")
    return int(text)


def _time_zone(name: str) -> str:
    if not (text := env.str(name, "").strip()):
        return "UTC"
    zones = {zone.lower(): zone for zone in available_timezones()}
    if text.lower() not in zones:
        raise InputError(f"{name} is {quoted(text)}: name a time zone, like Europe/Paris")
    return zones[text.lower()]


def _is(name: str, default: str, other: str) -> bool:
    """Whether it has its default, of the two words that it takes."""
    word = env.str(name, "").strip().lower() or default
    if word not in (default, other):
        raise InputError(f"{name} is {quoted(word)}: write {default} or {other}")
    return word == default


def _secret_in(file: Path) -> str:
    return file.read_text().strip() if file.is_file() else ""


# The arena

DATA_DIR = Path(env.str("ARENA_DATA", "") or "arena-data").absolute()
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SITE_URL = _site_url("ARENA_SITE_URL", "https://arena.example.org")
BROKER_URL = _url("ARENA_BROKER_URL", "redis://localhost:6379/0", "redis", "rediss")
HOUSE_ADDRESS = env.str("ARENA_HOUSE_ADDRESS", "").strip() or "127.0.0.1:50060"
GATEWAY_URL = _url("ARENA_GATEWAY_URL", "grpcs://arena.example.org:443", "grpc", "grpcs")
GATEWAY_PORT = _port("ARENA_GATEWAY_PORT", 8001)
MATCH_SLOTS = _count("ARENA_MATCH_SLOTS", 4)
LEASE_SECONDS = _count("ARENA_LEASE_SECONDS", 20)

# How many of each ladder's newest matches keep their moves. By default, all of them do.
KEEP_REPLAYS = (
    _count("ARENA_KEEP_REPLAYS", 1, most=10**9)
    if env.str("ARENA_KEEP_REPLAYS", "").strip()
    else None
)
# A file that a service touches for as long as it is well, for a container's health check.
HEARTBEAT_FILE = _path("ARENA_HEARTBEAT_FILE")
# A folder with one card_arena-*.whl, which the site offers to authors.
WHEEL_DIR = _path("ARENA_WHEEL_DIR")
# The bearer token that reads /metrics. Without one, only a signed-in organiser can.
METRICS_TOKEN = env.str("ARENA_METRICS_TOKEN", "").strip()
# How many reverse proxies stand in front. With 0, X-Forwarded-For and -Proto are ignored.
PROXIES = _count("ARENA_PROXIES", 0, least=0, most=10)
# How many bots that are not retired an account may own. Organisers have no limit.
BOTS_PER_OWNER = _count("ARENA_BOTS_PER_OWNER", 10)
# From one address, which may be a whole classroom. Roster and invitation links do not count.
SIGN_UPS_PER_HOUR = _count("ARENA_SIGN_UPS_PER_HOUR", 100, most=100_000)

# The most that a bot's files may come to, and that all of one account's code may take when packed.
UPLOAD_MB = _count("ARENA_UPLOAD_MB", DEFAULT_MEGABYTES, most=200)
STORAGE_PER_OWNER_MB = _count("ARENA_STORAGE_PER_OWNER_MB", 4 * UPLOAD_MB, most=10**6)
# Where this worker's runner listens, if it has one.
RUNNER_ADDRESS = env.str("ARENA_RUNNER_ADDRESS", "").strip()
RUNNER_SECRET = env.str("ARENA_RUNNER_SECRET", "").strip() or _secret_in(
    Path(env.str("ARENA_RUNNER_SECRET_FILE", ""))
)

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

# Mail, which is used only to reset passwords. Without a server, organisers make the links.

_MAIL_EXAMPLE = "smtp+tls://user:password@mail.example.org:587"
EMAIL_URL = _url("ARENA_EMAIL_URL", _MAIL_EXAMPLE, "smtp", "smtp+tls", "smtp+ssl")
if EMAIL_URL:
    if not SITE_URL:
        raise InputError("ARENA_EMAIL_URL is set, and mails hold links: set ARENA_SITE_URL too")
    try:
        _mail = env.email_url_config(EMAIL_URL)
    except ValueError:
        _mail = {}
    if not _mail.get("EMAIL_HOST"):
        raise InputError(f"ARENA_EMAIL_URL has a bad host or port: write it like {_MAIL_EXAMPLE}")
    EMAIL_USE_TLS = EMAIL_URL.startswith("smtp+tls:")
    EMAIL_USE_SSL = EMAIL_URL.startswith("smtp+ssl:")
    EMAIL_HOST = _mail["EMAIL_HOST"]
    EMAIL_PORT = _mail["EMAIL_PORT"] or (587 if EMAIL_USE_TLS else 465 if EMAIL_USE_SSL else 25)
    EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
    EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
EMAIL_TIMEOUT = 10
# The sender. By default, arena@ and the site's host.
DEFAULT_FROM_EMAIL = (
    env.str("ARENA_EMAIL_FROM", "").strip() or f"arena@{urlsplit(SITE_URL).hostname or 'localhost'}"
)
if "@" not in DEFAULT_FROM_EMAIL or not DEFAULT_FROM_EMAIL.isprintable():
    raise InputError(
        f"ARENA_EMAIL_FROM is {quoted(DEFAULT_FROM_EMAIL)}: write it like arena@example.org"
    )

# Signing in. docs/operator/sign-in.md describes it.

OIDC_ISSUER = _site_url("ARENA_OIDC_ISSUER", "https://login.example.org").removesuffix(
    "/.well-known/openid-configuration"
)
OIDC_CLIENT_ID = env.str("ARENA_OIDC_CLIENT_ID", "").strip()
OIDC_CLIENT_SECRET = env.str("ARENA_OIDC_CLIENT_SECRET", "").strip()
_provider = urlsplit(OIDC_ISSUER)
OIDC_NAME = env.str("ARENA_OIDC_NAME", "").strip() or _provider.hostname or ""
_scopes = env.str("ARENA_OIDC_SCOPES", "").replace(",", " ").split() or ["email", "profile"]
OIDC_SCOPES = " ".join(dict.fromkeys(["openid", *_scopes]))
OIDC_CLAIM = env.str("ARENA_OIDC_CLAIM", "").strip()
OIDC_COLUMNS = [each for each in env.str("ARENA_OIDC_COLUMNS", "").split(",") if each.strip()]
PASSWORDS_ARE_ON = _is("ARENA_PASSWORDS", "on", "off")
SIGN_UP_IS_OPEN = _is("ARENA_SIGN_UP", "open", "closed")
PRIVACY_URL = _url("ARENA_PRIVACY_URL", "https://example.org/privacy", "http", "https")

if len({bool(each) for each in (OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET)}) > 1:
    raise InputError(
        "a provider needs ARENA_OIDC_ISSUER, ARENA_OIDC_CLIENT_ID and ARENA_OIDC_CLIENT_SECRET: "
        "set all three"
    )
if _provider.scheme == "http" and _provider.hostname not in ("localhost", "127.0.0.1", "::1"):
    raise InputError("ARENA_OIDC_ISSUER has no TLS, so its answers could be forged: use https")
if OIDC_CLAIM == "email":
    raise InputError(
        "ARENA_OIDC_CLAIM is email, which may be unverified: remove it, since a verified email "
        "is matched anyway"
    )
if OIDC_COLUMNS and not OIDC_CLAIM:
    raise InputError("ARENA_OIDC_COLUMNS has no claim to be compared with: set ARENA_OIDC_CLAIM")
if not (PASSWORDS_ARE_ON or OIDC_ISSUER):
    raise InputError("ARENA_PASSWORDS is off, so nobody could sign in: set ARENA_OIDC_ISSUER too")

# Security

SECRET_KEY = env.str("ARENA_SECRET_KEY", "") or _secret_in(SECRET_KEY_FILE)
_LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    _site = urlsplit(SITE_URL)
    ALLOWED_HOSTS = [_site.netloc.removesuffix(f":{_site.port}"), *_LOCAL_HOSTS]
    CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]
else:
    ALLOWED_HOSTS = [env.str("ARENA_LISTEN_HOST", ""), *_LOCAL_HOSTS] if LOCAL_ONLY else ["*"]
CONTENT_SECURITY_POLICY = POLICY

if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = PROXIES > 0
    SECURE_SSL_HOST = _site.netloc
    # These are called from beside the site, not through the proxy.
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    # On localhost it would bind every other program's port too.
    SECURE_HSTS_SECONDS = 0 if ALLOWED_HOSTS[0] in _LOCAL_HOSTS else 30 * 24 * 3600
    # HSTS for subdomains, and preloading, are for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    if not PROXIES:
        # With no proxy to believe, every request looks like HTTP, and a redirect would loop.
        SILENCED_SYSTEM_CHECKS.append("security.W008")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# A classroom is one address, so only the pair of a name and an address is locked, and not for long.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "webui.accounts.forms.attempted_username"
AXES_CLIENT_IP_CALLABLE = "webui.guards.visitors.address_of"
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
    "csp",
    "django_htmx",
    "ninja",
    "webui.accounts",
    "webui.guards",
    "webui.leagues",
    "webui.guide",
    "webui.pages",
    "webui.play",
    "webui.provider",
    "webui.replay",
    "webui.status",
]
MIDDLEWARE = [
    "webui.pages.polls.middleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "webui.local_time.middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "webui.guards.middleware.LimitsMiddleware",
    "axes.middleware.AxesMiddleware",
]
_IN_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
CACHES = {
    "default": _IN_MEMORY,
    # There is a small one for each watcher, and they must not crowd the drawings out.
    "permits": {**_IN_MEMORY, "LOCATION": "permits", "OPTIONS": {"MAX_ENTRIES": 10_000}},
}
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
                "webui.accounts.ways_in.context",
            ]
        },
    }
]
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("fr", "Français")]
LOCALE_PATHS = [Path(__file__).parent / "locale"]
TIME_ZONE = "UTC"
LOCAL_TIME_ZONE = _time_zone("ARENA_TIME_ZONE")

# Files are served from where they are installed, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"full disk": {"()": "webui.disk.SaidOnce"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["full disk"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "axes": {"level": "ERROR"},
        "django.request": {"level": "ERROR"},
        # It writes a traceback for each reply that it cannot parse, so a bot could fill the disk.
        "grpc._common": {"level": "CRITICAL"},
    },
}
