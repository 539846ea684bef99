"""Which messages start an audit, which correct one, and which are only chat."""

import pytest

from capabilities.catalog.audit.trigger import TRIGGER
from runs.threads.routing import request_of
from tests.capabilities.catalog.audit.shop import export, product

ALL = ["prices", "images", "content", "identifiers", "attributes", "inventory", "seo"]


def all_but(*groups):
    return [group for group in ALL if group not in groups]


REQUESTS = [
    "audit my store",
    "Audit my store!",
    "audit",
    "/audit",
    "/AUDIT my store",
    "Please audit my Shopify store",
    "Hi, can you audit my shop?",
    "Could you run a full audit?",
    "I'd like an audit of my catalogue",
    "I need a store audit",
    "check my products",
    "Review our catalog, please",
    "audit my store again",
    "run the audit again",
    "audit my store and tell me which products are out of stock",
    "audit my store and list the products without images",
    "My store is a mess. Audit it.",
    "Is it possible to audit my store?",
    "Why don't you audit my store?",
    "audit my site",
    "audit my store's products",
    "Thanks! Now audit my store",
    "audit everything",
    "audite ma boutique",
    "Audite ma boutique, s'il te plaît",
    "Peux-tu auditer ma boutique ?",
    "Est-ce que tu peux vérifier mon catalogue ?",
    "Fais un audit de ma boutique",
    "Je voudrais un audit",
    "Lance l'audit",
    "J'aimerais un audit de mon site",
]
CHAT = [
    "thanks",
    "Thanks for the audit!",
    "hello",
    "ok",
    "no",
    "how is the audit going?",
    "Is the audit done?",
    "audit done?",
    "audit status",
    "What does an audit check?",
    "How long does it take to audit my store?",
    "Did you audit my store?",
    "I already did an audit",
    "don't audit",
    "Don't audit my store",
    "Please do not audit my store yet",
    "I don't want an audit",
    "no need to run an audit",
    "stop the audit",
    "cancel the audit",
    "I need the audit report",
    "I need the audit by Friday",
    "I'll check my store later",
    "let me check my products first",
    "check my store's orders",
    "What is SEO?",
    "Why did you skip SEO?",
    "Did you include SEO?",
    "Should I skip SEO?",
    "SEO",
    "out of stock",
    "out of stock products",
    "drop the prices",
    "remove the barcodes",
    "add images",
    "no images?",
    "keep the prices",
    "that's all",
    "that's all for the audit, thanks",
    "thanks for all the checks",
    "/help",
    "/auditor",
    "merci",
    "Où en est l'audit ?",
    "N'audite pas ma boutique",
    "pas d'audit",
    "Ne lance pas l'audit",
    "Je vais vérifier ma boutique",
    "enlève les photos",
]


@pytest.mark.parametrize("text", REQUESTS)
def test_a_request_in_english_or_french_asks_for_the_whole_audit(text):
    assert TRIGGER.start(request_of(text, [])) == {}


@pytest.mark.parametrize(
    ("text", "skip"),
    [
        ("audit my store without SEO", ["seo"]),
        ("audit my store but skip the images and barcodes", ["images", "identifiers"]),
        ("audite ma boutique sans le SEO", ["seo"]),
        ("/audit skip seo", ["seo"]),
        ("/audit only prices", all_but("prices")),
    ],
)
def test_a_request_can_leave_groups_out(text, skip):
    assert TRIGGER.start(request_of(text, [])) == {"skip": skip}


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("skip SEO", [], ["seo"]),
        ("Actually, skip the SEO checks", [], ["seo"]),
        ("No, leave SEO out", [], ["seo"]),
        ("Can you skip SEO?", [], ["seo"]),
        ("don't check SEO", [], ["seo"]),
        ("I don't care about SEO", [], ["seo"]),
        ("redo it without the SEO checks", [], ["seo"]),
        ("no SEO please", [], ["seo"]),
        ("skip SEO, an agency handles it", [], ["seo"]),
        ("drop the price checks", [], ["prices"]),
        ("sans le SEO", [], ["seo"]),
        ("Finalement, ne vérifie pas le référencement", [], ["seo"]),
        ("skip images too", ["seo"], ["images", "seo"]),
        ("skip images instead", ["seo"], ["images"]),
        ("only prices and images", [], all_but("prices", "images")),
        ("everything except stock", [], ["inventory"]),
        ("actually include SEO", ["images", "seo"], ["images"]),
        ("don't skip SEO", ["seo"], []),
        ("put the images back", ["images"], []),
        ("avec le SEO", ["seo"], []),
        ("include SEO but skip barcodes", ["seo"], ["identifiers"]),
        ("check everything", ["seo"], []),
    ],
)
def test_a_correction_changes_which_groups_are_skipped(text, before, after):
    assert TRIGGER.correct(request_of(text, []), {"skip": before}) == {"skip": after}


@pytest.mark.parametrize("text", CHAT)
def test_chat_neither_starts_nor_corrects(text):
    request = request_of(text, [])
    assert TRIGGER.start(request) is None
    assert TRIGGER.correct(request, {"skip": ["content"]}) is None


@pytest.mark.parametrize("text", ["audit my store", "audite ma boutique", "/audit", "check this", ""])
def test_a_message_with_an_export_ends_in_a_report(owner, text):
    sent = owner.say(owner.thread(), text, owner.upload(export(product("mug"))))
    assert owner.report(sent["run"])["data"]["summary"]["products"] == 1


def test_a_missing_export_is_asked_for(owner):
    thread = owner.thread()
    run = owner.say(thread, "audit my store")["run"]
    owner.until(run, "waiting_for_user")

    assert owner.say(thread, "here it is", owner.upload(export(product("mug"))))["run"] == run
    assert owner.report(run)["data"]["summary"]["products"] == 1


def test_messages_correct_the_latest_audit_and_chat_leaves_it_alone(owner):
    thread = owner.thread()
    earlier = owner.say(thread, "/audit", owner.upload(export(product("mug"))))["run"]
    owner.completed(earlier)
    latest = owner.say(thread, "audit my store")["run"]
    owner.completed(latest)

    texts = ("how is the audit going?", "don't audit", "thanks")
    chats = [owner.completed(owner.say(thread, text)["run"]) for text in texts]
    assert [chat["capability"] for chat in chats] == ["chat.steer", "chat.reply", "chat.reply"]
    for version, (text, skipped) in enumerate([("sans le SEO", True), ("actually include SEO", False)], start=2):
        assert owner.say(thread, text)["run"] == latest
        report = owner.report(latest)
        assert report["version"] == version
        assert any(gap["state"] == "skipped" for gap in report["data"]["unchecked"]) is skipped
    assert owner.report(earlier)["version"] == 1


def test_repeating_a_request_starts_a_new_audit(owner):
    thread = owner.thread()
    first = owner.say(thread, "audit my store without SEO", owner.upload(export(product("mug"))))["run"]
    owner.completed(first)
    second = owner.say(thread, "audit my store without SEO")["run"]

    assert second != first
    assert owner.report(second)["data"]["comparison"]["changes"] == []


def test_a_mistyped_group_is_refused_with_the_real_ones(owner):
    response = owner.http.post(f"threads/{owner.thread()}/messages/", json={"text": "/audit skip soe"})
    assert response.status_code == 400
    assert response.json()["detail"] == f"“soe” is not a check group. The groups are {', '.join(ALL)}."
