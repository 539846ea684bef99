"""The workflows that come with Atlas."""

from capabilities.catalog.audit.models import Audit
from runs.gallery.templates import templates
from tests.support.client import eventually


def test_every_template_passes_its_contract_tests_with_no_model(owner, scoped):
    listed = owner.everything("workflows/templates/")
    assert len(listed) == len(templates()) >= 6
    workflows = {each["id"]: owner.post("workflows/templates/", {"template": each["id"]})["id"] for each in listed}

    trials = {name: owner.post(f"releases/{id}/test/")["trial"]["run"] for name, id in workflows.items()}

    eventually(
        lambda: all(owner.glance(run)["state"] in ("completed", "failed") for run in trials.values()), timeout=120
    )
    outcomes = {name: owner.get(f"releases/{id}/")["trial"]["tests"] for name, id in workflows.items()}
    assert all(outcomes.values())
    assert [(name, each) for name, tests in outcomes.items() for each in tests if not each["passed"]] == []
    assert not Audit.objects.exists()


def test_only_an_editor_uses_a_template_and_only_one_that_exists(owner, join):
    viewer = join("viewer", colleague_of=owner)

    assert viewer.http.post("workflows/templates/", json={"template": "reorder"}).status_code == 403
    assert owner.http.post("workflows/templates/", json={"template": "../reorder"}).status_code == 404
    assert owner.everything("workflows/") == []
