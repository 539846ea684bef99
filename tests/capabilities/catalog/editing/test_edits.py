"""Searching, editing, creating drafts and fixing an audit's findings."""

from tests.capabilities.catalog.audit.shop import findings, product, variant
from tests.capabilities.catalog.editing.store import FileStore, table
from tests.support.catalogues import products_json

FABRIC = "Fabric (product.metafields.custom.fabric)"
MUG = "https://example.com/mug.jpg"


def everything(store):
    return list(store.files(store.do("export", everything=True)).values())


def test_a_search_combines_words_and_filters_and_a_viewer_may_make_it(owner, join):
    store = FileStore(
        owner, product("crêpe-pan", "Small", price="30"), variant("crêpe-pan", "Large", stock="0"), product("mug")
    )

    def found(**given):
        viewer = join("viewer", colleague_of=owner)
        result = viewer.completed(viewer.start("catalog.search", given, store=store.id))["result"]
        return [hit["sku"] for hit in result["results"]]

    assert found(query="CREPE large") == found(sold_out=True) == ["crêpe-pan-Large"]
    assert found(vendor="kiln & co", min_price="25") == ["crêpe-pan-Small"]
    assert found(query="teapot") == []
    hits = owner.completed(owner.start("catalog.search", {"query": "pan"}, store=store.id))["result"]["results"]
    assert [hit["siblings_in_stock"] for hit in hits] == [None, True]


def test_a_viewer_cannot_import_a_file_by_answering_a_search(owner, join):
    store, viewer = FileStore(owner, product("mug")), join("viewer", colleague_of=owner)
    FileStore(owner, product("jug"))
    run = viewer.start("catalog.search")
    step = viewer.until(run, "waiting_for_user")["card"]["question"]["step"]
    viewer.command(run, "answer", step=step, input={"file": owner.upload(store.content)})
    assert "import" in viewer.until(run, "failed")["error"]


def test_every_field_is_edited_read_back_and_undone_exactly(owner):
    second = {"Handle": "mug", "Image Src": "https://example.com/side.jpg", "Image Alt Text": "Side"}
    store = FileStore(
        owner, product("mug", tags="b, a", compare_at="30.1255", published="true", **{FABRIC: "Clay"}), second
    )
    before = everything(store)
    edits = {
        **dict.fromkeys(["title", "description", "vendor", "product_type", "category"], "New"),
        **dict.fromkeys(["seo_title", "seo_description", "sku", "barcode"], "New"),
        **dict.fromkeys(["price", "cost", "grams"], "7.5"),
        "clear": ["compare_at"],
        "status": "archived",
        "add_tags": ["c", "A"],
        "remove_tags": ["B"],
        "alt": {second["Image Src"]: "From the side"},
        "remove_images": [MUG],
        "add_images": [{"url": "https://example.com/top.jpg", "alt": "Top"}],
        "metafields": {"custom.fabric": None, "custom.care": {"value": "By hand"}},
    }
    run = store.start("edit", where={}, set=edits)
    approval = owner.approval(run)
    assert approval["summary"]["publication"] == "Takes 1 product off sale."
    assert {("tags", "b,a", "a,c")} == {
        (f, ",".join(b), ",".join(a)) for f, b, a in store.rows(approval) if f == "tags"
    }
    assert ("metafield:custom.fabric", {"type": "", "value": "Clay"}, None) in store.rows(approval)

    done = owner.approved(run)
    assert done["result"]["verified"] == 20
    assert "cannot be relied on to remove an image" in store.reply
    assert store.undo(done)["result"]["verified"] == 20
    assert everything(store) == before
    assert {state for _, state in store.unconfirmed()} == {"taken_back"}


def test_an_image_that_is_put_back_regains_its_size(owner):
    images = [{"src": MUG, "width": 100, "height": 100}]
    store = FileStore(
        owner, content=products_json({"handle": "mug", "title": "Mug", "images": images, "variants": [{"price": "5"}]})
    )
    store.undo(store.change("edit", where={}, set={"remove_images": [MUG]}))
    assert "image_too_small" in findings(owner.report(store.start("audit")))


def test_an_edit_never_gives_two_variants_one_sku_and_lists_what_it_cannot_find(owner):
    store = FileStore(owner, product("mug", sku="twin"), product("jug", sku="twin"), product("cup"))
    assert "3 variants would have the SKU “X”" in store.error("edit", where={}, set={"sku": "X"})
    items = [{key: name, "set": {"cost": "2"}} for key, name in [("sku", "twin"), ("handle", "pot"), ("handle", "cup")]]
    approval = store.rehearse("edit", items=items)
    assert (store.rows(approval), list(store.left_alone(approval))) == ([("cost", "1.00", "2.00")], ["twin", "pot"])


def test_an_edit_with_no_input_asks_in_a_form(owner):
    store = FileStore(owner, product("mug"), product("jug"))
    run = store.say("/edit")
    store.answer(run, products="jug", field="add_tags", value="new, blue")
    assert store.rows(owner.approval(run)) == [("tags", [], ["new", "blue"])]


def test_a_draft_gets_a_free_handle_and_undo_deletes_it(owner):
    store = FileStore(owner, product("mug"))
    variants = [{"options": ["S"], "sku": "001"}, {"options": ["L"], "sku": "002", "price": "12"}]
    run = store.change("create_draft", title="Mug", price="9.5", option_names=["Size"], variants=variants)
    [file] = store.files(run).values()
    cells = [(row["Handle"], row["Status"], row["Variant SKU"], row["Variant Price"]) for row in table(file)]
    assert cells == [("mug-1", "draft", "'001", "9.50"), ("mug-1", "", "'002", "12.00")]
    assert "An import cannot delete a product" in store.reply

    assert store.values() == {"mug-Default Title": "20.00", "001": "9.50", "002": "12.00"}
    store.undo(run)
    assert list(store.values()) == ["mug-Default Title"]


def test_an_audit_sees_a_new_draft_and_the_metafields_that_it_is_given(owner):
    store = FileStore(owner, product("mug", **{"Color (product.metafields.shopify.color-pattern)": "red"}))
    store.change("create_draft", title="Tee M", product_type="Shirt", sku="T", price="5")
    assert "apparel_colour_or_size_missing" in findings(owner.report(store.start("audit")))
    metafields = {"shopify.color-pattern": {"value": "red"}, "shopify.size": {"value": "m"}}
    store.change("edit", items=[{"sku": "T", "set": {"metafields": metafields}}])
    assert "apparel_colour_or_size_missing" not in findings(owner.report(store.start("audit")))


def test_undo_keeps_a_draft_that_was_worked_on(owner):
    store = FileStore(owner, product("mug"))
    run = store.change("create_draft", title="Jug", sku="J")
    store.change("edit", items=[{"sku": "J", "set": {"price": "5"}}])
    assert store.undo(run)["outcome"] == "partial"
    assert store.values()["J"] == "5.00"


def test_fixes_are_only_those_that_code_can_derive_and_respect_dismissals(owner):
    store = FileStore(
        owner,
        product("mug", barcode="36000291452", alt="", compare_at="20.00", seo_title="word " * 20),
        product("jug", barcode="4006381333932", alt="", compare_at="15.00"),
    )
    jug = store.do("search", query="jug")["result"]["results"][0]["product"]
    owner.post(f"stores/{store.id}/dismissals/", {"rule": "alt_text_missing", "product": jug})
    run = store.say("Fix what the audit found")
    approval = owner.approval(run)
    assert {field: after for field, _, after in store.rows(approval)} == {
        "compare_at": None,
        f"alt:{MUG}": "mug",
        "barcode": "036000291452",
        "seo_title": " ".join(["word"] * 14),
    }
    left = store.left_alone(approval)
    assert left.pop("Images without alt text: 1 product") == "You dismissed it."
    assert list(left) == ["Sale or compare-at price shows no saving: jug", "Barcode fails its check digit: jug"]

    owner.approved(run)
    assert set(findings(owner.report(store.start("audit")))) == {"compare_at_not_above_price", "barcode_check_digit"}


def test_an_edit_is_titled_as_a_merchant_would_say_it(owner):
    store = FileStore(owner, product("mug", status="draft"), product("jug", status="draft"), product("pot"))
    for title, where, edits in [
        ("Publish 2 drafts", {"status": "draft"}, {"status": "live"}),
        ("Archive 3 products (Kiln & Co's products)", {"named": "kiln & co"}, {"status": "archived"}),
        ("Tag 3 products as “summer”", {}, {"add_tags": ["summer"]}),
        ("Change the vendor and cost of “pot”", {"handles": ["pot"]}, {"vendor": "Acme", "cost": "2"}),
    ]:
        assert store.rehearse("edit", where=where, set=edits)["title"] == title
