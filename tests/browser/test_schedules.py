"""Reminders in the thread, and the schedules page."""

from playwright.sync_api import expect

from tests.runs.schedules.moving import RARELY, fire, from_now, make
from tests.support.workflows import echo, revise, save


def test_a_reminder_is_set_in_the_browsers_zone_and_arrives_live(visit, owner, thread):
    tab = visit(owner, timezone_id="Asia/Tokyo")
    tab.say("remind me tomorrow at 9 to call the supplier")
    expect(tab.text("at 09:00 (Asia/Tokyo, UTC+09:00)")).to_be_visible()

    fire(owner, owner.everything("schedules/")[0]["id"])

    expect(tab.text("Reminder: call the supplier")).to_be_visible()


def test_an_unclear_time_is_picked_in_the_card(visit, owner, thread):
    tab = visit(owner, timezone_id="America/Lima")
    tab.say("remind me next week to pay the rent")
    expect(tab.field("Time zone")).to_have_value("America/Lima")
    tab.field("Date").fill("2020-01-05")
    tab.field("Time").fill("15:30")
    tab.button("Continue").click()
    expect(tab.card).to_contain_text("That time has passed")
    tab.field("Date").fill("2099-01-05")
    tab.field("Time").fill("15:30")
    tab.button("Continue").click()

    expect(tab.text("“pay the rent”, on Monday 5 January 2099 at 15:30 (America/Lima")).to_be_visible()


def test_a_schedule_is_created_paused_resumed_edited_and_deleted(visit, owner):
    store = owner.post("stores/", {"name": "Main"})["id"]
    tab = visit(owner, "/schedules", timezone_id="Europe/Paris")
    tab.expect_failures("400")
    tab.button("New schedule").click()
    tab.field("What").select_option(label="Audit a store")
    tab.field("Store").select_option(label="Main")
    tab.field("Repeat").select_option(label="Every Monday")
    tab.field("Time").fill("09:00")
    tab.button("Save").click()
    row = tab.list("Upcoming").get_by_role("listitem")
    expect(row).to_contain_text("At 09:00 on Monday (Europe/Paris)")

    tab.button("Pause Audit a store").click()
    expect(row).not_to_contain_text("Next:")
    tab.button("Resume Audit a store").click()
    expect(row).to_contain_text("Next:")

    tab.button("Edit Audit a store").click()
    expect(tab.field("Time")).to_have_value("09:00")
    tab.field("Repeat").select_option(label="By a cron expression")
    tab.field("Cron expression").fill("0 25 * * *")
    tab.button("Save").click()
    expect(tab.alert).to_contain_text("bad hour")
    tab.field("Cron expression").fill(RARELY)
    tab.field("If Atlas is down at the time").select_option("skip")
    tab.button("Save").click()
    expect(tab.dialog).to_be_hidden()
    [saved] = owner.everything("schedules/")
    assert (saved["cron"], saved["catch_up"], saved["store"]) == (RARELY, "skip", store)

    tab.confirm("Delete", "Audit a store")
    expect(tab.text("Nothing is scheduled")).to_be_visible()


def test_editing_a_reminders_text_leaves_its_time_alone(visit, owner):
    path = f"schedules/{make(owner, at=from_now(days=3).isoformat(), time_zone='Asia/Tokyo')}/"
    due = owner.get(path)["next_due_at"]
    tab = visit(owner, "/schedules")
    tab.button("Edit Call the supplier").click()
    tab.field("Remind me to").fill("Call the bank")
    tab.button("Save").click()

    expect(tab.list("Upcoming")).to_contain_text("Call the bank")
    assert owner.get(path)["next_due_at"] == due


def test_a_viewer_sees_outcomes_and_history_but_no_controls(visit, owner, join):
    schedule = make(owner, capability="core.wait", input={"seconds": 600})
    fire(owner, schedule)
    run = fire(owner, schedule)[-1]["run"]["id"]
    tab = visit(join("viewer", owner), "/schedules")

    expect(tab.list("Upcoming")).to_contain_text("Skipped Its previous run had not ended.")
    expect(tab.list("Upcoming").get_by_role("button")).to_have_text(["History"])
    tab.button("History of Wait").click()
    expect(tab.list("Occurrences").get_by_role("link")).to_have_attribute("href", f"/missions/{run}")


def test_schedules_are_listed_soonest_first_with_each_time_once_and_in_one_format(visit, owner):
    make(owner, reminder="Soon", at="2098-01-01T17:00", time_zone="Europe/Paris")
    make(owner, reminder="Late", at="2099-01-01T17:00")
    make(owner, reminder="Resting", at="2097-01-01T17:00", paused=True)
    tab = visit(owner, "/schedules", locale="en-US")

    expect(tab.list("Upcoming").locator("p")).to_have_text(
        [
            "Soon",
            "Next: Wednesday 1 January 2098 at 17:00 (Europe/Paris, UTC+01:00)",
            "Late",
            "Next: Thursday 1 January 2099 at 17:00 (UTC)",
            "Resting Paused",
            "On Tuesday 1 January 2097 at 17:00 (UTC)",
        ]
    )


def test_the_reminder_to_cancel_is_picked_in_the_card(visit, owner, thread):
    kept, _ = (make(owner, reminder=text) for text in ("call the bank", "pay the bank"))
    tab = visit(owner)
    tab.say("cancel the bank reminder")
    tab.field("Number").fill("2")
    tab.button("Continue").click()

    expect(tab.text("I have deleted “pay the bank”")).to_be_visible()
    assert [each["id"] for each in owner.everything("schedules/")] == [kept]


def test_a_workflow_is_scheduled_with_the_inputs_of_its_version_in_production(visit, owner):
    workflow = save(owner, echo("a"), inputs=[{"name": "least", "type": "integer"}])
    revise(owner, workflow, echo("a"), inputs=[{"name": "most"}])
    tab = visit(owner, "/schedules")
    tab.button("New schedule").click()
    tab.field("What").select_option(workflow)
    tab.dialog.get_by_label("Least").fill("4")
    tab.field("Repeat").select_option(label="Every Monday")
    tab.field("Time").fill("09:00")
    tab.button("Save").click()

    expect(tab.list("Upcoming")).to_contain_text("At 09:00 on Monday")
    assert owner.everything("schedules/")[0]["input"] == {"least": 4}
