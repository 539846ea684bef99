"""Walks the URLconf, so that a new route is tried against another workspace without anyone remembering to."""

import re

import pytest
from django.apps import apps
from django.urls import URLResolver, get_resolver
from django_scopes import ScopeError
from websockets.exceptions import InvalidStatus

from atlas.workspaces.models import TenantModel
from runs.api import sockets
from tests.support.catalogues import shopify_csv, shopify_row
from tests.support.client import step

PARAMETER = re.compile(r"(?P<collection>[\w-]+)/<(?:\w+:)?\w+>")
# Their parameters name no workspace's data. The admin has a test of its own.
SHARED = ("api/v1/capabilities/", "sign-in/", "admin/")
# So that a refusal is never merely for want of a valid body.
BODY = {
    "type": "cancel",
    "text": "hello",
    "name": "Taken",
    "role": "owner",
    "steps": [step("a")],
    "rule": "no_image",
    "decision": "approve",
    "verdict": "applied",
    "limit": "1",
}


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each.callback


def calls():
    for route, view in routes():
        if hasattr(view, "cls") and not route.startswith(SHARED):
            offered = getattr(view, "actions", None) or [
                name for name in view.cls.http_method_names if hasattr(view.cls, name)
            ]
            allowed = set(offered) & set(view.cls.http_method_names) - {"options", "head"}
            yield from ((method.upper(), route) for method in sorted(allowed))


@pytest.fixture
def things(shop, owner, join):
    """One of everything in the owner's workspace, by the collection that precedes its id in a route."""
    thread = owner.thread()
    message = owner.say(thread, "audit my store", owner.upload(shopify_csv(shopify_row("mug", "0"))))
    report = owner.report(message["run"])
    rule = report["data"]["priorities"][0]["rule"]
    leaver = join("editor", colleague_of=owner)
    leaver.thread()
    owner.delete(f"members/{leaver.member.id}/")
    workflow = owner.post("workflows/", {"name": "Ours", "steps": [step("a")]})["id"]
    rehearsal = owner.completed(owner.start("probe.write", stage="staging"))["id"]
    return {
        "former-members": str(leaver.member.user_id),
        "threads": thread,
        "messages": message["id"],
        "runs": message["run"],
        "artifacts": report["id"],
        "stores": report["store"],
        "dismissals": owner.post(f"stores/{report['store']}/dismissals/", {"rule": rule})["id"],
        "files": owner.post(f"artifacts/{report['id']}/link/")["url"].rpartition("/")[2],
        "folders": owner.post("folders/", {"name": "Contracts"})["id"],
        "uploads": message["attachments"][0]["id"],
        "workflows": workflow,
        "playbooks": workflow,
        "releases": workflow,
        "change-sets": owner.everything(f"runs/{rehearsal}/change-sets/")[0]["id"],
        "staging run": rehearsal,
        "triggers": owner.post("triggers/", {"workflow": workflow, "topic": "webhook"})["id"],
        "schedules": owner.post("schedules/", {"capability": "core.echo", "cron": "0 9 1 1 *"})["id"],
        "approvals": owner.approval(owner.start("probe.destroy"))["id"],
        "rules": owner.post("rules/", {"capability": "probe.destroy"})["id"],
        "team": owner.post("team/", {"name": "Noor", "field": "wholesale"})["name"],
        "skills": owner.post("skills/install/", {"name": "seo-titles"})["id"],
        "documents": owner.post("documents/", {"title": "Ours", "markdown": ""})["id"],
        "templates": owner.post("templates/", {"name": "Ours", "markdown": "#"})["id"],
        "facts": owner.post("facts/", {"text": "Ours", "level": "workspace"})["id"],
        "members": str(owner.member.id),
        "invitations": owner.post("invitations/", {"email": "new@shop.example"})["id"],
        "connections": shop.connect(owner)["id"],
        "tokens": owner.everything("tokens/")[0]["id"],
    }


def filled(route, things):
    if "change-sets" in route:
        things = things | {"runs": things["staging run"]}
    return PARAMETER.sub(lambda found: f"{found['collection']}/{things[found['collection']]}", route)


def test_every_route_with_a_parameter_is_walked():
    assert {route for route, _ in routes() if "<" in route and not route.startswith(SHARED)} == {
        route for _, route in calls() if "<" in route
    }


def test_another_workspace_gets_404_on_every_route_and_file(atlas, owner, outsider, things):
    for method, route in (call for call in calls() if "<" in call[1]):
        address = f"{atlas.url}/{filled(route, things)}"
        response = outsider.http.request(method, address, json=None if method == "GET" else BODY)

        assert response.status_code == 404, f"{method} {route}: {response.text}"
        assert method != "GET" or owner.http.get(address).status_code == 200, route


def test_no_list_shows_another_workspace_anything(atlas, outsider, things):
    for route in (route for method, route in calls() if method == "GET" and "<" not in route):
        shown = outsider.http.get(f"{atlas.url}/{route}").text

        assert not [thing for thing in things.values() if thing in shown], route


def test_another_workspace_gets_404_on_every_socket(atlas, outsider, things):
    walked = [str(each.pattern) for each in sockets.urlpatterns if str(each.pattern)]

    assert walked
    for route in walked:
        with pytest.raises(InvalidStatus) as refusal, outsider.connect(filled(route, things)):
            pass
        assert refusal.value.response.status_code == 404


def test_no_body_reaches_into_another_workspace(owner, outsider, things):
    file, messages = owner.upload(shopify_csv(shopify_row("mug"))), f"threads/{outsider.thread()}/messages/"
    bodies = [
        ("runs/", {"capability": "core.echo", "thread": things["threads"]}),
        ("runs/", {"capability": "core.echo", "store": things["stores"]}),
        ("runs/", {"capability": "catalog.audit", "input": {"file": file}}),
        ("runs/", {"workflow": things["workflows"]}),
        ("triggers/", {"workflow": things["workflows"], "topic": "webhook"}),
        ("schedules/", {"workflow": things["workflows"], "cron": "0 9 * * *"}),
        ("schedules/", {"reminder": "Call", "cron": "0 9 * * *", "thread": things["threads"]}),
        ("schedules/", {"capability": "core.echo", "cron": "0 9 * * *", "store": things["stores"]}),
        ("schedules/", {"capability": "catalog.audit", "cron": "0 9 * * *", "input": {"file": file}}),
        (messages, {"text": "audit", "attachments": [file]}),
        (messages, {"text": "audit", "store": things["stores"]}),
        (messages, {"text": "what is in it?", "pins": [{"kind": "file", "id": file}]}),
        (messages, {"text": "what is in it?", "pins": [{"kind": "folder", "id": things["folders"]}]}),
        ("folders/", {"name": "Ours", "parent": things["folders"]}),
        ("folders/", {"name": "Ours", "store": things["stores"]}),
        ("rules/", {"store": things["stores"]}),
        ("invitations/", {"email": "new@shop.example", "stores": [things["stores"]]}),
    ]

    assert [outsider.http.post(path, json=body).status_code for path, body in bodies] == [404] * len(bodies)
    computed = outsider.start_steps(step("a", "catalog.import", file={"$": f"'{file}'"}))
    assert "There is no artifact" in outsider.until(computed, "failed")["error"]


def test_a_query_on_tenant_data_outside_a_workspace_raises():
    tenant_models = [model for model in apps.get_models() if issubclass(model, TenantModel)]

    assert len(tenant_models) > 10
    for model in tenant_models:
        with pytest.raises(ScopeError):
            model.objects.count()
