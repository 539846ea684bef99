import pytest

from atlas.workspaces.tenancy import within
from capabilities.registry.models import SharedVector, WorkspaceVector
from capabilities.registry.search import discover
from tests.support.client import eventually, step
from tests.support.discovery import found, list_tools, until_indexed

WEATHER = {"id": "sky", "name": "getForecast", "description": "Gives the weather for a city.", "input_schema": {"a": 1}}


@pytest.fixture
def merchant(owner):
    until_indexed(owner)
    return owner


def save(client, name, *steps, **more):
    return client.post("workflows/", {"name": name, "steps": steps or [step("a")], **more})["id"]


def state(client, capability, **params):
    [shown] = [each for each in client.everything("capabilities/", **params) if each["id"] == capability]
    assert bool(shown["reason"]) == (shown["state"] != "active")
    return shown["state"]


def test_a_search_gives_metadata_and_the_schemas_come_on_demand(merchant):
    [best] = merchant.get("capabilities/", q="audit my store", page_size=1)["results"]

    assert (best["id"], best["kind"], best["state"]) == ("catalog.audit", "playbook", "active")
    assert "input_schema" not in best
    assert merchant.get("capabilities/core.wait/")["input_schema"]["required"] == ["seconds"]


def test_paging_lists_each_capability_once(merchant):
    listed = [each["id"] for each in merchant.everything("capabilities/", page_size=9)]
    ranked = [each["id"] for each in merchant.everything("capabilities/", q="prices", page_size=4)]

    assert listed == sorted(set(listed))
    assert {"core.echo", "core.wait", "catalog.import", "catalog.audit"} <= set(listed)
    assert ranked == found(merchant, "prices", 500)


@pytest.mark.parametrize("text", ["'); -- !echo:* & |", "?", "👍", "the", "価格", "12", "a. b c d. " * 900])
def test_any_text_is_a_query(merchant, text):
    assert merchant.get("capabilities/", q=text)["notice"] is None


def test_a_tool_is_found_by_meaning_with_no_word_in_common(merchant):
    list_tools(merchant.member.workspace_id, [WEATHER])

    assert found(merchant, "will it rain in Oslo?", 1) == ["sky"]
    assert merchant.get("capabilities/sky/")["input_schema"] == {"a": 1}


def test_a_capability_that_is_named_by_its_id_comes_first_and_once(merchant):
    ranked = found(merchant, "create a new draft product with catalog__edit", 10)

    assert (ranked[:2], ranked.count("catalog.edit")) == (["catalog.edit", "catalog.create_draft"], 1)


def test_each_clause_of_a_request_finds_its_own_capability_and_pack(merchant):
    text = "Lower all prices by 5%. Then create a discount code. Set a reminder for Friday. Undo the last change."
    page = merchant.get("capabilities/", q=text, page_size=5)

    assert {"catalog.reprice", "shopify.create_discount", "schedule.remind"} <= {each["id"] for each in page["results"]}
    assert len(set(page["domains"])) == 3


def test_python_callers_get_the_hits_and_the_guidance(merchant):
    with within(merchant.member.workspace_id):
        result = discover(merchant.member, "Ich brauche einen Rabattcode", limit=2)

    assert [hit.entry.id for hit in result.hits][:1] == ["shopify.create_discount"]
    assert result.packs[0].label == "shopify@1"
    assert "discount code" in result.packs[0].guidance


def test_a_saved_workflow_is_found_at_once_and_only_in_its_workspace(merchant, outsider):
    workflow = save(merchant, "Parcels", step("a", value={"$": "input.day"}), description="Books the courier.")

    assert found(merchant, "arrange a delivery pickup", 1) == [workflow]
    assert merchant.get(f"capabilities/{workflow}/")["input_schema"]["required"] == ["day"]
    assert workflow not in found(outsider, "Parcels", 500)
    assert outsider.http.get(f"capabilities/{workflow}/").status_code == 404


def test_a_renamed_workflow_loses_its_old_name_and_vectors(merchant, scoped):
    workflow = save(merchant, "Zebra")
    assert found(merchant, "zebra", 1) == [workflow]
    before = set(WorkspaceVector.objects.values_list("digest", flat=True))

    merchant.request("PUT", f"workflows/{workflow}/", json={"name": "Invoices", "steps": [step("a")]})
    merchant.post(f"releases/{workflow}/promote/")

    assert merchant.get("capabilities/", q="invoices")["results"][0]["name"] == "Invoices"
    eventually(lambda: before - set(WorkspaceVector.objects.values_list("digest", flat=True)), what="tidying")


def test_many_new_tools_are_found_by_words_while_they_are_indexed(merchant):
    others = [{"id": f"t{n}", "name": f"ledger{n}", "description": f"Reads ledger {n}."} for n in range(80)]
    list_tools(merchant.member.workspace_id, [WEATHER, *others])

    page = merchant.get("capabilities/", q="forecast")

    assert page["results"][0]["id"] == "sky"
    assert page["notice"] == "Searched by words only. Atlas is still indexing what it can do."
    until_indexed(merchant)
    assert found(merchant, "will it rain in Oslo?", 1) == ["sky"]


def test_stored_vectors_serve_a_new_index(merchant):
    stored = set(SharedVector.objects.values_list("id", flat=True))
    save(merchant, "Parcels")

    assert merchant.get("capabilities/", q="parcels")["notice"] is None
    assert stored == set(SharedVector.objects.values_list("id", flat=True)) != set()


def test_a_workspace_cannot_hide_a_native_capability(merchant):
    list_tools(merchant.member.workspace_id, [{**WEATHER, "id": "catalog.audit"}])

    assert merchant.get("capabilities/catalog.audit/")["name"] == "Audit a store"


def test_the_five_states_are_distinct_and_per_person(owner, join, shop):
    viewer, discount = join("viewer", colleague_of=owner), "shopify.create_discount"
    workflow = save(owner, "Welcome code", step("a"), step("b", discount, code="HELLO", percent="5"))
    list_tools(owner.member.workspace_id, [{**WEATHER, "installed": False}])
    assert state(owner, "sky") == "available"
    assert state(owner, discount) == state(owner, workflow) == "installed"

    connection = shop.connect(owner)
    assert state(viewer, discount) == state(viewer, workflow) == "connected"
    assert state(owner, discount) == state(owner, workflow) == state(viewer, "catalog.audit") == "active"

    owner.post("rules/", {"capability": discount, "store": connection["store"], "level": "off"})
    assert state(owner, discount, store=connection["store"]) == "authorised"
    assert state(owner, discount) == "active"

    owner.delete(f"connections/{connection['id']}/")
    assert state(owner, discount) == "installed"


def test_a_state_agrees_with_the_gate(owner):
    owner.post("rules/", {"capability": "", "level": "off"})
    owner.post("rules/", {"capability": "catalog.fix", "level": "ask"})

    for capability, allowed in [("catalog.reprice", False), ("catalog.fix", True), ("schedule.list", True)]:
        assert (state(owner, capability) == "active") is allowed
        assert owner.http.post("runs/", json={"capability": capability}).is_success is allowed
