import json

from rest_framework.exceptions import Throttled

from atlas.api.problems import handle
from atlas.redis import client as redis
from atlas.workspaces.models import Workspace


def test_past_its_rate_a_workspace_gets_429_with_retry_after_and_can_still_read(owner, outsider):
    Workspace.objects.filter(id=owner.member.workspace_id).update(writes_per_minute=5)

    replies = [owner.http.post("runs/", json={"capability": "core.echo"}) for _ in range(7)]

    assert [reply.status_code for reply in replies] == [202] * 5 + [429] * 2
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 61
    seconds, detail = replies[-1].headers["Retry-After"], replies[-1].json()["detail"]
    assert detail == f"This workspace is past its 5 writes a minute, so try again in {seconds} seconds."
    assert len(owner.everything("runs/")) == 5
    outsider.completed(outsider.start("core.echo"))


def test_past_its_rate_a_person_can_still_open_their_thread_and_stop_a_run(owner):
    Workspace.objects.filter(id=owner.member.workspace_id).update(writes_per_minute=1)
    run = owner.start("core.wait", {"seconds": 600})

    owner.post("threads/main/")
    assert owner.command(run, "pause")["state"] == "paused"
    assert owner.http.post(f"runs/{run}/commands/", json={"type": "resume"}).status_code == 429
    assert owner.command(run, "cancel")["state"] == "cancelled"


def test_writes_are_taken_again_when_the_minute_is_over(owner):
    Workspace.objects.filter(id=owner.member.workspace_id).update(writes_per_minute=1)
    owner.thread()
    assert owner.http.post("threads/").status_code == 429

    assert redis().expire(f"atlas:writes:{owner.member.workspace_id}", 0)

    assert owner.http.post("threads/").status_code == 201


def test_a_refusal_by_the_sign_in_rate_is_one_sentence_too():
    response = handle(Throttled(wait=0.4), {})

    assert (response.status_code, response["Retry-After"]) == (429, "1")
    assert (
        json.loads(response.content)["detail"] == "Too many requests came from this address, so try again in 1 second."
    )
