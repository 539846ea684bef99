from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import OperationalError, connection, transaction

from atlas.celery import app
from atlas.workspaces.tenancy import across_workspaces
from capabilities.registry.models import CapabilityRecord
from runs.engine.database import INDEX_PLANS
from runs.engine.locks import lock
from runs.models import Run
from runs.schedules import firing, tasks
from runs.schedules.models import Occurrence, Schedule
from runs.schedules.saving import create_schedule
from tests.runs.schedules.moving import fire, from_now, make, move, occurrences, said
from tests.support.client import eventually, step


def outcomes(found):
    return [each["outcome"] for each in found]


def next_due(client, schedule):
    return datetime.fromisoformat(client.get(f"schedules/{schedule}/")["next_due_at"])


def hourly_at_half_past_now():
    """An hourly cron, and its latest time, which was half an hour ago."""
    latest = from_now(minutes=-30).replace(second=0, microsecond=0)
    return f"{latest.minute} * * * *", latest


def test_a_reminder_comes_in_the_thread_and_not_early(owner):
    at = from_now(seconds=1)
    schedule = make(owner, at=at.isoformat())

    assert eventually(lambda: said(owner)) == ["Reminder: Call the supplier"]
    shown = owner.get(f"schedules/{schedule}/")
    assert (shown["state"], shown["next_due_at"], shown["last"]["run"]["state"]) == ("ended", None, "completed")
    assert datetime.fromisoformat(shown["last"]["fired_at"]) >= at


def test_a_reminder_past_the_brokers_visibility_timeout_is_never_sent_ahead_and_fires_once(owner, scoped, monkeypatch):
    sent = []
    with monkeypatch.context() as patch:
        patch.setattr(app, "send_task", lambda name, **options: sent.append(options["countdown"]))
        schedule = create_schedule(member=owner.member, reminder="Renew the domain", at=from_now(days=400)).id
        tasks.tick()
    assert sent == []

    fire(owner, schedule)
    tasks.tick()

    assert eventually(lambda: said(owner)) == ["Reminder: Renew the domain"]
    assert outcomes(occurrences(owner, schedule)) == ["started"]


def test_two_beats_and_two_workers_fire_no_schedule_twice(atlas, owner, scoped):
    schedules = [make(owner, capability="core.echo") for _ in range(30)]
    with atlas.role("beat") as second_beat, atlas.role("worker", "--queues=chat") as second_worker:
        # Far enough ahead for both beats to see it coming, and each send a countdown.
        Schedule.objects.update(next_due_at=from_now(seconds=16))
        eventually(lambda: Occurrence.objects.count() >= 30, what="a beat to tick")
        assert (second_beat.poll(), second_worker.poll()) == (None, None)

    assert sorted(map(str, Occurrence.objects.values_list("schedule_id", flat=True))) == sorted(schedules)
    assert Run.objects.count() == 30


def test_ticks_that_race_or_come_again_fire_each_time_once(owner, scoped):
    schedules, due = [make(owner) for _ in range(10)], from_now(seconds=-1)

    def fire_all(_):
        for schedule in schedules:
            firing.fire(schedule, str(owner.member.workspace_id))
        connection.close()

    for _ in range(2):
        Schedule.objects.update(next_due_at=due)
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(fire_all, range(6)))

    eventually(lambda: not Schedule.objects.filter(next_due_at=due).exists())
    assert (Occurrence.objects.count(), Run.objects.count()) == (10, 10)


def test_a_crash_between_the_run_and_its_occurrence_leaves_neither_and_the_next_tick_fires(owner, scoped, monkeypatch):
    schedule, due, crashed = make(owner), from_now(seconds=-1), []

    def crash(*args, **details):
        crashed.append(Run.objects.count())
        raise OperationalError("The connection was lost.")

    monkeypatch.setattr(firing, "_record", crash)
    with transaction.atomic():  # Hides the due time from the real ticks.
        move(schedule, due)
        firing.fire(schedule, str(owner.member.workspace_id))
        assert (crashed, Run.objects.count(), Schedule.objects.get().next_due_at) == ([1], 0, due)

    assert outcomes(fire(owner, schedule, due)) == ["started"]
    assert Run.objects.count() == 1


@pytest.mark.parametrize(("policy", "started"), [("skip", 0), ("once", 1), ("all", 10)])
def test_after_missed_ticks_the_policy_decides_and_the_next_is_on_time(owner, policy, started):
    cron, latest = hourly_at_half_past_now()
    schedule = make(owner, capability="core.echo", cron=cron, catch_up=policy)

    found = fire(owner, schedule, latest - timedelta(days=700))

    assert outcomes(found) == ["started"] * started + ["missed"]
    assert [datetime.fromisoformat(each["due_at"]) for each in found[:-1]] == [
        latest - timedelta(hours=hours) for hours in range(started)
    ]
    assert next_due(owner, schedule) == latest + timedelta(hours=1)


def test_after_an_edit_the_next_is_on_time_and_the_old_time_is_gone(owner):
    cron, latest = hourly_at_half_past_now()
    schedule = make(owner, at=from_now(days=1).isoformat())

    owner.patch(f"schedules/{schedule}/", {"cron": cron})
    assert next_due(owner, schedule) == latest + timedelta(hours=1)
    owner.patch(f"schedules/{schedule}/", {"at": (at := from_now(seconds=1)).isoformat(), "reminder": "Edited"})

    assert eventually(lambda: said(owner)) == ["Reminder: Edited"]
    assert [datetime.fromisoformat(each["due_at"]) for each in occurrences(owner, schedule)] == [at]


def test_a_late_reminder_says_so_and_a_skipped_one_is_reported(owner):
    due = datetime(2026, 7, 6, 7, tzinfo=UTC)
    for policy in ("skip", "once"):
        fire(owner, make(owner, at=from_now(days=1).isoformat(), time_zone="Europe/Paris", catch_up=policy), due)

    skipped, late = eventually(lambda: said(owner)[1:] and said(owner))

    assert "did not start. It was missed" in skipped
    assert late.endswith("It was due on Monday 6 July 2026 at 09:00 (Europe/Paris, UTC+02:00).")


def test_a_run_does_not_overlap_its_previous_one_and_the_person_is_told_once(owner):
    schedule = make(owner, capability="core.wait", input={"seconds": 600})
    for _ in range(3):
        found = fire(owner, schedule)
    assert outcomes(found) == ["overlapped", "overlapped", "started"]
    assert ["previous run had not ended" in text for text in said(owner)] == [True]

    owner.command(found[-1]["run"]["id"], "cancel")

    assert fire(owner, schedule)[0]["outcome"] == "started"


def test_a_workflow_runs_in_its_production_version_with_the_input(owner):
    workflow = owner.post("workflows/", {"name": "First", "steps": [step("a")]})["id"]
    schedule = make(owner, workflow=workflow, input={"word": "hello"})
    steps = [step("a", value={"$": "input.word"})]
    owner.request("PUT", f"workflows/{workflow}/", json={"name": "Second", "steps": steps})
    owner.post(f"releases/{workflow}/promote/")
    owner.request("PUT", f"workflows/{workflow}/", json={"name": "A draft", "steps": steps})

    run = owner.completed(fire(owner, schedule)[0]["run"]["id"])

    assert (run["title"], run["steps"][0]["result"]) == ("Second", {"value": "hello"})


def test_a_capability_switched_off_is_reported_each_time_and_pauses_the_schedule_at_the_third(owner):
    schedule, record = make(owner, capability="probe.switched"), CapabilityRecord.objects.filter(id="probe.switched")
    record.update(active=False)
    try:
        for _ in range(3):
            found = fire(owner, schedule)
    finally:
        record.update(active=True)

    assert outcomes(found) == ["refused"] * 3
    assert "switched off" in owner.get(f"schedules/{schedule}/")["pause_reason"]
    assert [("switched off" in text, "paused" in text) for text in said(owner)] == [(True, False)] * 2 + [(True, True)]
    owner.patch(f"schedules/{schedule}/", {"paused": False})
    assert fire(owner, schedule)[0]["outcome"] == "started"


def test_a_run_has_its_persons_rights_at_the_time_it_fires(owner, join):
    editor, store = join("editor", owner), owner.post("stores/", {"name": "Main"})["id"]
    schedule = make(editor, capability="core.echo", store=store)

    owner.patch(f"members/{editor.member.id}/", {"stores": []})
    assert "no longer among yours" in fire(owner, schedule)[0]["reason"]
    assert "no longer among yours" in said(editor)[0]

    owner.delete(f"members/{editor.member.id}/")
    assert "no longer a member" in fire(owner, schedule)[0]["reason"]
    assert owner.get(f"schedules/{schedule}/")["state"] == "paused"
    assert owner.http.patch(f"schedules/{schedule}/", json={"paused": False}).status_code == 403

    owner.patch(f"schedules/{schedule}/", {"paused": False, "catch_up": "once"})
    assert owner.completed(fire(owner, schedule)[0]["run"]["id"])["thread"] == owner.post("threads/main/")["id"]


def test_a_broken_or_blocked_schedule_does_not_hold_up_the_rest(owner, outsider):
    broken, thread = make(owner), owner.thread()
    blocked, sound = make(owner, thread=thread), make(outsider)
    with ThreadPoolExecutor(1) as elsewhere, transaction.atomic():
        lock(thread)

        def make_due():
            move(broken, from_now(seconds=-3), cron="not a cron")
            move(blocked, from_now(seconds=-2))
            found = fire(outsider, sound)
            connection.close()
            return found

        assert outcomes(elsewhere.submit(make_due).result()) == ["started"]

    assert owner.get(f"schedules/{broken}/")["state"] == "paused"
    assert "fault" in said(owner)[0]
    app.send_task("schedules.tick")
    assert eventually(lambda: said(owner, thread)) == ["Reminder: Call the supplier"]


def test_a_crowded_workspace_does_not_make_another_wait_for_all_of_it(owner, outsider):
    crowd, lone = [make(owner) for _ in range(10)], make(outsider)
    with across_workspaces():
        with transaction.atomic():
            Schedule.objects.filter(id__in=crowd).update(next_due_at=from_now(seconds=-5))
            move(lone)
        app.send_task("schedules.tick")
        fired = Occurrence.objects.filter(schedule__in=[*crowd, lone]).order_by("fired_at")
        eventually(lambda: fired.count() == 11)

        assert str(fired[1].schedule_id) == lone


def test_only_the_latest_200_occurrences_are_kept(owner, scoped):
    schedule = make(owner)
    old = {"workspace_id": owner.member.workspace_id, "schedule_id": schedule, "outcome": "missed"}
    Occurrence.objects.bulk_create(Occurrence(due_at=from_now(days=-days), **old) for days in range(1, 201))

    assert outcomes(fire(owner, schedule)) == ["started"] + ["missed"] * 199


def test_a_tick_reads_a_few_pages_among_100000_schedules(owner):
    schedule = make(owner)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO schedules_schedule SELECT copy.*
            FROM schedules_schedule s, generate_series(1, 100000) n, jsonb_populate_record(s, jsonb_build_object(
                'id', gen_random_uuid(), 'next_due_at', now() + n * interval '1 minute')) copy WHERE s.id = %s""",
            [schedule],
        )
        cursor.execute(INDEX_PLANS.replace("SET ", "SET LOCAL "))  # As on the tick's own connection.
        query = tasks.UPCOMING.text.decode().replace("$1", "11").replace("$2", str(tasks.BATCH))
        cursor.execute(f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {query}")
        plan = cursor.fetchone()[0][0]["Plan"]
        transaction.set_rollback(True)

    assert "schedules_due" in str(plan)
    assert plan["Shared Hit Blocks"] + plan["Shared Read Blocks"] < 50
