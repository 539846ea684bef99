"""Django's and Celery's settings. Operators configure Atlas through the environment; see docs/running.md."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext

from atlas.home import Home

django_stubs_ext.monkeypatch()

_home = Home.current()
_package = Path(__file__).parent

# Atlas

PUBLIC_URL = _home.public_url
REDIS_URL = _home.redis_url
ENCRYPTION_KEY = _home.encryption_key
MAX_UPLOAD_BYTES = 200 * 1000 * 1000
MAX_REQUEST_BYTES = 10 * 1000 * 1000
FILE_LINK_SECONDS = int(os.environ.get("ATLAS_FILE_LINK_SECONDS", "600"))
CAPABILITY_PACKAGES = [
    "capabilities",
    "runs",
    *os.environ.get("ATLAS_CAPABILITY_PACKAGES", "").replace(",", " ").split(),
]
CAPABILITY_RIGHTS = "runs.gate.foreseeing.Rights"
EMBEDDING_MODEL = os.environ.get("ATLAS_EMBEDDING_MODEL", "")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Search multiplies small matrices, and idle threads would spin.
ALLOW_HOSTS = os.environ.get("ATLAS_ALLOW_HOSTS", "").replace(",", " ").split()
SHOPIFY_URL = os.environ.get("ATLAS_SHOPIFY_URL") or "https://{shop}"
MODEL = os.environ.get("ATLAS_MODEL", "").strip()
MODEL_BASE_URL = os.environ.get("ATLAS_MODEL_BASE_URL", "").strip()
MODEL_FALLBACKS = os.environ.get("ATLAS_MODEL_FALLBACKS", "").replace(",", " ").split()
MODEL_PRICE = os.environ.get("ATLAS_MODEL_PRICE") or "5,25"
DEFAULT_TIME_ZONE = os.environ.get("ATLAS_TIME_ZONE", "UTC")
SCHEDULE_TICK_SECONDS = 10
WEBSOCKET_ROUTES = "runs.api.sockets.routes"
STORE_BACKENDS = {
    "file": "capabilities.catalog.file_store.shop.FileShop",
    "shopify": "capabilities.shopify.shop.ShopifyShop",
}
PUBLISH_EVENT = "runs.triggers.publishing.publish"
SAMPLE_STORE = "capabilities.catalog.sample.create_sample_store"

# Django

SECRET_KEY = _home.secret_key
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", urlsplit(PUBLIC_URL).hostname]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
CSRF_COOKIE_NAME = "atlas_csrf"
SESSION_COOKIE_NAME = "atlas_session"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
ROOT_URLCONF = "atlas.urls"
APPEND_SLASH = False  # A redirect would turn a POST into a GET.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "unfold.apps.BasicAppConfig",
    "runs.admin_site.Config",  # `atlas.urls` discovers the admin, so workers never load it.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_celery_beat",
    "drf_spectacular",
    "atlas.launcher",
    "atlas.web",
    "atlas.workspaces",
    "artifacts",
    "artifacts.canvases",
    "capabilities.registry",
    "capabilities.catalog",
    "capabilities.catalog.audit",
    "capabilities.connections",
    "capabilities.shopify",
    "runs",
    "runs.agent",
    "runs.children",
    "runs.files",
    "runs.gate",
    "runs.memory",
    "runs.playbooks",
    "runs.releases",
    "runs.schedules",
    "runs.skills",
    "runs.triggers",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "atlas.admin.operators_see_every_workspace",
    "axes.middleware.AxesMiddleware",
]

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

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Files are served from the installed packages, so there is nothing to collect.
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/web/assets/"

DATABASES = {"default": dj_database_url.parse(_home.database_url, conn_health_checks=True)}
DATABASES["default"].setdefault("OPTIONS", {}).update(
    pool={"min_size": 1, "max_size": 16, "max_idle": 30, "timeout": 20},
    prepare_threshold=5,  # Django turns preparing off; its own cursors never prepare, and the engine's must.
    # A server that the network has cut off is given up within seconds, not TCP's quarter of an hour.
    connect_timeout=10,
    keepalives_idle=10,
    keepalives_interval=2,
    tcp_user_timeout=15_000,
)

STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {
            "location": _home.files,
            "file_permissions_mode": 0o600,
            "directory_permissions_mode": 0o700,
        },
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if _bucket := os.environ.get("ATLAS_S3_BUCKET"):
    # boto3 reads the keys, region and endpoint from its own AWS_* variables.
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {"bucket_name": _bucket, "max_memory_size": MAX_REQUEST_BYTES},
    }

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    # Django logs each 503, and /healthz gives one at every poll during a start.
    "filters": {"no_503": {"()": lambda: lambda record: getattr(record, "status_code", None) != 503}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["no_503"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}},  # Its warnings quote the paths of refused links, tokens included.
}

# Signing in

AUTH_USER_MODEL = "workspaces.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_CALLABLE = "atlas.api.problems.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["password", "token"]
AXES_ENABLE_ADMIN = False

# The API and the admin

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "atlas.api.authentication.TokenAuthentication",
        "atlas.api.authentication.BrowserAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["atlas.api.parsing.StorableJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "atlas.api.parsing.AnyAccept",
    "DEFAULT_PAGINATION_CLASS": "atlas.api.paging.NewestFirst",
    "DEFAULT_SCHEMA_CLASS": "atlas.api.schema.AtlasSchema",
    "DEFAULT_THROTTLE_RATES": {"sign_in": "60/minute"},
    "EXCEPTION_HANDLER": "atlas.api.problems.handle",
    "NUM_PROXIES": 0,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Atlas",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
}
# An empty icon keeps a browser from asking for /favicon.ico.
UNFOLD = {"SITE_TITLE": "Atlas admin", "SITE_HEADER": "Atlas", "SITE_FAVICONS": [{"rel": "icon", "href": "data:,"}]}

# Channels and Celery. Both only hurry what PostgreSQL guarantees.

CHANNEL_LAYERS = {
    "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
}

_redis_timeouts = {"socket_timeout": 2, "socket_connect_timeout": 2}
CELERY_BROKER_URL = CELERY_RESULT_BACKEND = _home.broker_url
CELERY_RESULT_BACKEND_TRANSPORT_OPTIONS = {"retry_policy": {"max_retries": 1, "interval_start": 0}}
# The sweeper resends what a dead worker held, long before Celery would; so Redis need not track it.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False, "priority_steps": [0], "max_retries": 0, **_redis_timeouts}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_REDIS_SOCKET_TIMEOUT = CELERY_REDIS_SOCKET_CONNECT_TIMEOUT = 2
CELERY_RESULT_BACKEND_THREAD_SAFE = True
CELERY_RESULT_EXPIRES = timedelta(hours=1)
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_DEFAULT_QUEUE = "chat"
CELERY_DB_REUSE_MAX = 10**9  # Celery would close a heavy process's pool after each task. See `atlas.celery`.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 200_000  # KiB: a process that read a large file gives the memory back.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_IMPORTS = [
    "atlas.workspaces.tasks",
    "capabilities.connections.tasks",
    "capabilities.registry.tasks",
    "capabilities.shopify.tasks",
    "runs.agent.tasks",
    "runs.engine.tasks",
    "runs.gate.tasks",
    "runs.memory.tasks",
    "runs.schedules.tasks",
    "runs.triggers.tasks",
]
CELERY_BEAT_SCHEDULER = "django_celery_beat.schedulers:DatabaseScheduler"
CELERY_BEAT_SCHEDULE = {
    "Sweep runs": {"task": "runs.sweep", "schedule": 2, "options": {"expire_seconds": 10}},
    "Fire schedules": {"task": "schedules.tick", "schedule": SCHEDULE_TICK_SECONDS, "options": {"expire_seconds": 30}},
    "Fire triggers": {"task": "triggers.tick", "schedule": 5, "options": {"expire_seconds": 30}},
    "Keep up memory": {"task": "memory.tick", "schedule": 30, "options": {"expire_seconds": 60}},
    "Tell of missed ends": {"task": "gate.tell_of_missed_ends", "schedule": 60},
    "Log stuck runs": {"task": "runs.log_stuck", "schedule": 600},
    "Forget expired keys and links": {"task": "atlas.forget_expired", "schedule": 3600},
    "Forget unfinished connections": {"task": "connections.forget_expired", "schedule": 3600},
    "Forget old firings": {"task": "triggers.forget_firings", "schedule": 3600},
    "Forget old webhooks": {"task": "shopify.forget_webhooks", "schedule": 3600},
}
