"""`/ws/threads/{id}/?after=N`: a thread's events, one to a frame, from a cursor."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

import orjson
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import HttpRequest, QueryDict
from django.urls import path, re_path
from django.utils import timezone
from rest_framework.exceptions import ValidationError

from atlas.api.parsing import read
from atlas.api.problems import send_problem
from atlas.errors import AtlasError, NotFoundError
from atlas.workspaces.access import require_role
from atlas.workspaces.models import Member, Role, User
from atlas.workspaces.sessions import member_for_session
from atlas.workspaces.tenancy import within
from atlas.workspaces.tokens import member_for_authorization
from runs.access import access_thread
from runs.api.events import CursorSerializer
from runs.api.relay import Position, relay
from runs.threads.withholding import Sight

log = logging.getLogger(__name__)

SESSION_RECHECK = timedelta(minutes=10)  # A session can also just run out, which moves no epoch.
REVOKED, RETRY_LATER = 4404, 1013


class NotSignedInError(AtlasError):
    status = 401
    code = "not_authenticated"


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None  # The relay listens for all sockets, so each opens even while Redis is down.

    async def connect(self) -> None:
        await self.refuse(NotFoundError("There is no socket at this address."))

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Clients write over HTTP."""

    async def refuse(self, error: AtlasError) -> None:
        await send_problem(self.base_send, error, "websocket.http")


class ThreadSocket(Socket):
    """Rights are checked again, before anything more is sent, whenever the workspace's policy epoch moves."""

    followers: tuple[asyncio.Task[None], ...] = ()
    recheck_at = datetime.max.replace(tzinfo=UTC)

    async def connect(self) -> None:
        self.thread_id = self.scope["url_route"]["kwargs"]["id"]
        try:
            cursor = read(CursorSerializer, QueryDict(self.scope["query_string"]))["after"]
            await self._check_access()
        except ValidationError:
            return await self.refuse(AtlasError("`after` must be the number of an event, or 0."))
        except AtlasError as error:
            return await self.refuse(error)
        await self.accept()
        wants_live = QueryDict(self.scope["query_string"]).get("live") == "true"
        self.followers = tuple(
            map(asyncio.create_task, [self._follow(cursor), *([self._live()] if wants_live else [])])
        )
        return None

    async def disconnect(self, code: int) -> None:
        for follower in self.followers:
            follower.cancel()

    async def _live(self) -> None:
        with relay().live(str(self.thread_id)) as frames:
            while True:
                if self.sight.sees((frame := await frames.get())["store"]):
                    await self.send(orjson.dumps(frame).decode())

    async def _follow(self, cursor: int) -> None:
        position = Position(cursor, policy_epoch=None)
        try:
            while True:
                news = await relay().news(str(self.thread_id), position)
                if news.policy_epoch != position.policy_epoch or timezone.now() > self.recheck_at:
                    await self._check_access()
                for event in news.events:
                    await self.send(self.sight.frame(event))
                position = Position(position.seq + len(news.events), news.policy_epoch)
        except AtlasError:
            await self.close(REVOKED)
        except Error as error:
            log.warning("A socket lost the database: %s", error)
            await self.close(RETRY_LATER)

    async def _check_access(self) -> None:
        await database_sync_to_async(self._require_access, thread_sensitive=False)()

    def _require_access(self) -> None:
        if (member := self._member()) is None:
            raise NotSignedInError("Sign in, or send `Authorization: Bearer TOKEN`.")
        require_role(member, Role.VIEWER, to="follow a thread")
        with within(member.workspace_id):
            access_thread(member, self.thread_id)
            self.sight = Sight.of(member)

    def _member(self) -> Member | None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        if "authorization" in headers:
            return member_for_authorization(headers["authorization"])
        # A browser sends its cookie from any site's page, so only Atlas's own origin may use it.
        origin = headers.get("origin", "")
        if origin != settings.PUBLIC_URL and urlsplit(origin).netloc != headers.get("host"):
            return None
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        user = get_user(request)
        self.recheck_at = timezone.now() + SESSION_RECHECK
        return member_for_session(user, request.session) if isinstance(user, User) else None


urlpatterns = [path("ws/threads/<uuid:id>/", ThreadSocket.as_asgi()), re_path("", Socket.as_asgi())]
routes = CookieMiddleware(URLRouter(urlpatterns))
