from django.apps import apps

from atlas.workspaces.models import TenantModel
from capabilities.plans import Plan
from capabilities.registry.domains import can_be_a_step
from capabilities.registry.installed import installed
from tests.runs.agent.conftest import by_agent, delegate
from tests.runs.gate.conftest import PRICES, FileStore
from tests.runs.triggers.hooks import add, history
from tests.support.catalogues import shopify_csv, shopify_row
from tests.support.models import call
from tests.support.workflows import cel, echo, launch, node, save

# A run's own record, and what it costs.
BOOKKEEPING = {"Run", "Step", "DeadLetter", "Event", "OutboxRow", "StoredChangeSet", "Receipt", "Budget", "Charge"}
# These follow earlier changes in the background, or note when the shop was last read.
DERIVED = {"WorkspaceVector", "Memory", "Connection", "Mirror"}
LATER = "2099-01-01T00:00:00Z"


def everything_stored():
    kept = (model for model in apps.get_models() if issubclass(model, TenantModel))
    return {
        model.__name__: [{**row, "embedding": None} for row in model.objects.order_by("pk").values()]
        for model in kept
        if model.__name__ not in BOOKKEEPING | DERIVED
    }


def rehearsed(person, run):
    return person.everything(f"runs/{run}/change-sets/")


def examples(owner, shop, store, log):
    """The arguments with which each writing capability would change something."""
    earlier = owner.approved(owner.start("catalog.reprice", {"percent": 5}, store=store))["id"]
    schedule = owner.post("schedules/", {"capability": "core.echo", "cron": "0 9 1 1 *"})["id"]
    owner.completed(owner.start("catalog.search", store=store))  # Atlas's copy catches up with that.
    document = owner.post("documents/", {"title": "Ours", "markdown": "Old"})["id"]
    return {
        "catalog.create_draft": {"title": "Scarf"},
        "catalog.edit": {"where": {}, "set": {"vendor": "Bolt"}},
        "catalog.fix": {},
        "catalog.reprice": {"percent": 8},
        "catalog.sale": {"percent": 20, "ends_at": LATER},
        "catalog.stock": {"items": [{"sku": "MUG-1", "location": "Warehouse", "quantity": 9}]},
        "catalog.supplier_sheet": {"file": owner.upload(b"SKU,Cost\nMUG-1,4\n"), "column": "Cost", "meaning": "cost"},
        "changes.undo": {"run": earlier},
        "documents.revise": {"document": document, "base": 1, "markdown": "New"},
        "documents.write": {"title": "New", "markdown": "Text"},
        "events.emit": {"name": "go"},
        "memory.forget": {"id": owner.post("facts/", {"text": "We ship on Mondays"})["id"]},
        "memory.remember": {"text": "We close in August"},
        "releases.trial": {"title": "Test"},
        "schedule.cancel": {"id": schedule},
        "schedule.change": {"action": "pause"},
        "schedule.change_reminder": {"action": "pause"},
        "schedule.create": {"capability": "core.echo", "at": LATER},
        "schedule.remind": {"text": "Call", "at": LATER},
        "shopify.add_to_collection": {"collection": "gifts", "products": {"handles": ["cap"]}},
        "shopify.create_collection": {"title": "Summer"},
        "shopify.create_discount": {"code": "TEN", "percent": 10},
        "shopify.mutate": {"mutation": 'mutation { tagsAdd(id: "1", tags: ["a"]) { userErrors { message } } }'},
        "shopify.remove_from_collection": {"collection": "gifts", "products": {"handles": ["mug"]}},
        "shopify.set_redirects": {"redirects": [{"path": "/old", "target": "/new"}]},
        "shopify.set_translations": {
            "locale": "fr",
            "translations": [{"product": "mug", "field": "title", "text": "Tasse"}],
        },
        "skills.save": {"name": "greeting", "description": "Greets.", "instructions": "Say hello."},
        "workflows.create": {"name": "New", "steps": [echo("a")], "cron": "0 9 * * 1"},
        "workflows.edit": {"workflow": save(owner, echo("a")), "operations": [{"op": "set", "fields": {"name": "B"}}]},
        "workflows.promote": {"workflow": "A test"},
        **{each.id: {"log": log} for each in installed().values() if each.writes and each.id.startswith("probe.")},
    }


def test_no_writing_capability_has_an_effect_in_staging(owner, shop, join, mark, scoped):
    shop.add_collection("gifts", shop.add_product("mug", {"price": "10.00", "stock": {"Warehouse": 5}}))
    shop.add_product("cap", "20.00", images=["front.jpg"])
    store, log = shop.connect(owner)["store"], mark()
    given = examples(owner, shop, store, log.path)
    owner.post("rules/", {"capability": "catalog.reprice", "level": "auto"})
    triggers = [add(owner, "custom.go"), add(owner, "run.finished", when="event.workflow != ''")]
    colleague = join("editor", colleague_of=owner).member.user.username
    apart = {id: given.pop(id) for id in list(given) if not can_be_a_step(id)}
    steps = [{"key": id, "capability": id, "args": args, "optional": True} for id, args in given.items()]
    steps += [
        node("node.approval", "approval", question="Go on?"),
        node("node.person", "person", *given, member=colleague, question="Count the mugs"),
    ]
    workflow = save(owner, *steps)
    before, sent = everything_stored(), len(shop.writes)

    run = launch(owner, workflow, store=store, stage="staging")
    owner.until_step(run, "node.person", "waiting_for_user")
    owner.command(run, "answer", step="node.person", input={"answer": "12"})

    assert {each["key"]: each["error"] for each in owner.completed(run)["steps"] if each["error"]} == {}
    others = [owner.completed(owner.start(id, args, stage="staging"))["id"] for id, args in apart.items()]
    shown = {each["capability"]: each for id in (run, *others) for each in rehearsed(owner, id)}
    writing = {each.id for each in installed().values() if each.writes and not isinstance(each.call, Plan)} - {
        "bench.write"
    }
    assert shown.keys() == {id for id in writing if installed()[id].rehearsable}, "Give the new one an example."
    assert [id for id, each in shown.items() if not each["summary"]["rows"]] == ["node.approval"]
    assert [shown[id]["decision"] for id in ("catalog.reprice", "catalog.edit", "events.emit")] == [
        "auto",
        "ask",
        "none",
    ]
    assert [history(owner, each) for each in triggers] == [[], []]
    assert (len(shop.writes), log.calls, owner.receipts(run)) == (sent, 0, [])
    after = everything_stored()
    assert [name for name in before if before[name] != after[name]] == []


def test_what_cannot_be_rehearsed_fails_and_imports_nothing(owner):
    store, export = FileStore(owner), owner.upload(shopify_csv(shopify_row("mug", "99.00")))
    calls = {
        "catalog.import": {"file": export},
        "catalog.audit": {"file": export},
        "catalog.reprice": {"percent": 5, "export": export},
        "memory.index": {},
    }

    for run in [owner.start(id, given, store=store.id, stage="staging") for id, given in calls.items()]:
        assert "staging run" in owner.until(run, "failed")["error"]
    assert store.prices == PRICES


def test_sub_workflows_loops_and_agents_only_rehearse(owner, model):
    store = FileStore(owner)
    model.script(
        by_agent(
            Atlas=[delegate("Marco", "Raise Acme"), call("memory.remember", text="Prices rose"), "Done."],
            Marco=[call("catalog.reprice", percent=8, vendor="Acme"), "Raised."],
        )
    )
    each = {"capability": "catalog.reprice", "args": {"percent": 10, "handles": [cel("item")]}}
    inner = save(owner, node("loop", "for_each", items=["pen"], **each))
    workflow = save(owner, node("sub", "workflow", workflow=inner), node("work", "agent", "sub", goal="Raise prices"))

    run = owner.completed(launch(owner, workflow, store=store.id, stage="staging"))

    sets = rehearsed(owner, run["id"])
    assert [(each["capability"], each["summary"]["rows"]) for each in sets] == [
        ("catalog.reprice", 1),
        ("catalog.reprice", 2),
        ("memory.remember", 1),
    ]
    [row] = owner.everything(f"runs/{run['id']}/change-sets/{sets[0]['id']}/rows/")
    assert (row["before"], row["after"], run["outcome"]) == ("2.50", "2.75", "unverified")
    assert (store.prices, owner.everything("approvals/"), owner.everything("facts/")) == (PRICES, [], [])
    assert owner.http.post(f"runs/{run['id']}/commands/", json={"type": "undo"}).status_code == 409


def test_a_corrected_staging_run_is_still_one_and_shows_its_latest_change_set(owner):
    store = FileStore(owner)
    run = owner.completed(owner.start("catalog.reprice", {"percent": 8}, store=store.id, stage="staging"))["id"]

    owner.command(run, "correct", input={"percent": 20})

    assert owner.completed(run)["staging"]
    assert [each["summary"]["largest_percent"] for each in rehearsed(owner, run)] == ["20.00"]
    assert store.prices == PRICES


def test_a_rehearsed_document_stays_with_its_run(owner):
    workflow = save(owner, node("policy", "artifact", name="Returns policy", markdown="No returns"))
    [document] = owner.completed(launch(owner, workflow, stage="staging"))["artifacts"]

    assert owner.get(f"artifacts/{document}/")["data"]["markdown"] == "No returns"
    assert (owner.everything("artifacts/"), owner.everything("documents/")) == ([], [])
    assert owner.completed(owner.start("documents.read"))["result"]["documents"] == []
