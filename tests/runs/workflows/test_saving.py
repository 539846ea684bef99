import pytest

from tests.support.catalogues import large_shopify_csv
from tests.support.client import step
from tests.support.workflows import gate, launch, node, promote, save


def test_a_run_keeps_the_version_that_it_started_with(owner):
    steps = [step("wait", "core.wait", seconds=600, signal="go"), step("say", needs=["wait"], value="old")]
    saved = owner.post("workflows/", {"name": "Greeting", "steps": steps})
    early = owner.post("runs/", {"workflow": saved["id"]})["id"]

    changed = owner.request(
        "PUT", f"workflows/{saved['id']}/", json={"name": "New", "steps": [step("say", value="new")]}
    )
    promote(owner, saved["id"])
    owner.command(early, "signal", name="go")
    late = owner.post("runs/", {"workflow": saved["id"]})["id"]

    assert (saved["version"], changed["version"]) == (1, 2)
    assert [owner.completed(run)["result"]["value"] for run in (early, late)] == ["old", "new"]
    assert [(each["name"], each["version"]) for each in owner.everything("workflows/")] == [("New", 2)]


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ([], "at least 1"),
        ([step("a"), step("a")], "Two steps have the key “a”"),
        ([step("a", needs=["b"])], "“b”, which is not a step"),
        ([step("a", needs=["b"]), step("b", needs=["a"])], "need each other"),
        ([step("a", "no.such")], "no capability “no.such”"),
        ([step("a", "core.wait")], "seconds"),
        ([step("a", when="1 +")], "Step “a”"),
        ([step("a", value={"$": "steps.b.value"}), step("b")], "does not come before it"),
        ([step("a", when="1 == 1 && " * 300 + "true")], "2000 characters"),
        ([step("a/b")], "key"),
    ],
)
def test_a_workflow_that_could_never_run_is_refused_by_name(owner, steps, said):
    response = owner.http.post("workflows/", json={"name": "Faulty", "steps": steps})

    assert response.status_code == 400
    assert said in response.json()["detail"]


def test_a_viewer_cannot_save_a_workflow(owner, join):
    viewer = join("viewer", colleague_of=owner)

    assert viewer.http.post("workflows/", json={"name": "Mine", "steps": [step("a")]}).status_code == 403


def test_a_stale_save_is_refused_and_every_version_stays_readable(owner):
    opened = owner.post("workflows/", {"name": "First", "steps": [step("a")]})
    path = f"workflows/{opened['id']}/"

    owner.request("PUT", path, json=opened | {"name": "Mine"})
    stale = owner.http.put(path, json=opened | {"name": "Theirs"})

    assert stale.status_code == 409
    assert [(each["version"], each["name"]) for each in owner.everything(f"{path}versions/")] == [
        (2, "Mine"),
        (1, "First"),
    ]
    assert owner.get(path, version=1) == opened
    assert owner.http.get(path, params={"version": 3}).status_code == 404


def test_a_deleted_workflow_starts_no_run_and_its_open_runs_go_on(owner, join):
    inner = save(owner, gate())
    outer = save(owner, node("sub", "workflow", workflow=inner))
    run = launch(owner, outer)

    assert owner.http.delete(f"workflows/{inner}/").status_code == 409
    assert join("viewer", colleague_of=owner).http.delete(f"workflows/{outer}/").status_code == 403
    owner.delete(f"workflows/{outer}/")
    owner.delete(f"workflows/{inner}/")
    owner.command(run, "signal", name="gate")

    assert owner.completed(run)["result"] == {"signal": {}}
    assert owner.get(f"runs/{run}/graph/")["version"] == 1
    assert owner.everything("workflows/") == []
    assert owner.http.post("runs/", json={"workflow": outer}).status_code == 404


def test_a_saved_audit_asks_for_its_file_as_a_file(owner):
    file = owner.upload(large_shopify_csv(3))
    run = owner.completed(owner.start("catalog.audit", {"file": file}))["id"]

    inputs = owner.post(f"runs/{run}/workflow/")["inputs"]

    assert [(each["name"], each["default"]) for each in inputs if each["type"] == "file"] == [("file", file)]
