"""Says which models serve a workspace: its own, or else the operator's. The two are never mixed."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet

from atlas.workspaces.tenancy import within
from capabilities.connections.models import Connection, State
from capabilities.connections.sealing import unseal
from capabilities.llm.chat import ChatModel
from capabilities.llm.endpoints import Endpoint, Price
from capabilities.llm.environment import assumed_price, operators_endpoints
from capabilities.llm.fallbacks import Fallbacks

PROVIDER = "model"


def has_model(workspace_id: UUID | str) -> bool:
    if settings.MODEL:
        return True
    with within(workspace_id):
        return _connected().exists()


def model_for(workspace_id: UUID | str) -> ChatModel | None:
    """Raises `AtlasError` for a faulty setting."""
    endpoints = endpoints_for(workspace_id)
    return Fallbacks(endpoints) if endpoints else None


def endpoints_for(workspace_id: UUID | str) -> list[Endpoint]:
    with within(workspace_id):
        own = _connected().values_list("details", "sealed").first()
    return own_endpoints(own[0], unseal(own[1])) if own else operators_endpoints()


def own_endpoints(details: Mapping[str, Any], secrets: Mapping[str, str]) -> list[Endpoint]:
    price = Price(*map(Decimal, details["price"])) if details["price"] else assumed_price()
    return [
        Endpoint(details["wire"], name, secrets["address"], secrets["key"], "workspace", price)
        for name in details["names"]
    ]


def warm_up(workspace_id: UUID | str | None = None) -> None:
    """Loads what the first call of that workspace, or of the operator's models, would load. It sends nothing."""
    for endpoint in endpoints_for(workspace_id) if workspace_id else operators_endpoints():
        from capabilities.llm.wire.requests import prepare

        prepare(endpoint)


def _connected() -> QuerySet[Connection]:
    return Connection.objects.filter(provider=PROVIDER, state=State.ACTIVE)
