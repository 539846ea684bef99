"""The base of every API view that works inside a workspace."""

from contextlib import ExitStack
from functools import partial
from typing import Any, cast

from django.http import HttpRequest, HttpResponseBase
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.viewsets import ViewSetMixin

from atlas.api import idempotency
from atlas.api.rates import count_write
from atlas.workspaces.access import require_role
from atlas.workspaces.models import Member, Role
from atlas.workspaces.tenancy import within


class WorkspaceView(GenericAPIView[Any]):
    """Confines queries to the caller's workspace, and honours `Idempotency-Key` on POST."""

    least_role = Role.VIEWER

    @property
    def member(self) -> Member:
        return cast(Member, self.request.auth)

    def is_rated(self, request: Request) -> bool:
        """Whether it counts toward the workspace's writes a minute, and is refused past them."""
        return request.method not in SAFE_METHODS

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._scopes:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self._scopes.enter_context(within(self.member.workspace_id))
        require_role(self.member, self.least_role, to="use this part of Atlas")
        if self.is_rated(request):
            count_write(self.member.workspace)
        if request.method == "POST" and request.headers.get(idempotency.HEADER) and hasattr(self, "post"):
            handler = partial(getattr(self, "post"), request, *args, **kwargs)  # noqa: B009
            self.post = lambda *_, **__: idempotency.once(self.member, request, handler)


class WorkspaceViewSet(ViewSetMixin, WorkspaceView):
    lookup_value_converter = "uuid"
    lookup_url_kwarg = "id"
