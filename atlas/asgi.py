"""The ASGI application: Django for HTTP, Channels for websockets."""

import os
import warnings

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import get_resolver
from django.utils.module_loading import import_string

from atlas.api.limits import BodyLimit
from atlas.collector import loading_for_good

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "atlas.settings")

# WhiteNoise hands over each static file as a synchronous iterator. They are small enough to read whole.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

with loading_for_good():
    _django = get_asgi_application()
    get_resolver().check()  # Imports the views now, so that the first request does not wait for them.
    _sockets = import_string(settings.WEBSOCKET_ROUTES)

application = ProtocolTypeRouter({"http": BodyLimit(_django), "websocket": _sockets})
