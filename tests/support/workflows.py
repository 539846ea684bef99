"""Writes, saves and starts workflows."""

from tests.support.client import eventually


def cel(source):
    return {"$": source}


def node(key, type, *needs, **settings):
    return {"key": key, "type": type, "needs": list(needs), **settings}


def echo(key, value=None, *needs, **more):
    return {"key": key, "capability": "core.echo", "args": {"value": value}, "needs": list(needs), **more}


def probe(key, *needs, kind="network", settings=None, **args):
    return {"key": key, "capability": f"probe.{kind}", "args": args, "needs": list(needs), **(settings or {})}


def condition(key, *needs, **branches):
    return node(key, "condition", *needs, branches=[{"name": name, "when": when} for name, when in branches.items()])


def gate(key="gate", *needs):
    return node(key, "wait", *needs, seconds=600, signal=key)


def save(person, *steps, **more):
    return person.post("workflows/", {"name": "A test", "steps": steps, **more})["id"]


def revise(person, workflow, *steps, **more):
    return person.request("PUT", f"workflows/{workflow}/", json={"name": "A test", "steps": steps, **more})


def promote(person, release, **body):
    """The release, once its tests have ended."""
    return tried(person, person.post(f"releases/{release}/promote/", body)["id"])


def tried(person, release):
    def ended():
        found = person.get(f"releases/{release}/")
        return found if (found["trial"] or {}).get("state") != "testing" else None

    return eventually(ended, what="its tests")


def launch(person, workflow, input=None, **more):
    return person.post("runs/?fields=id", {"workflow": workflow, "input": input or {}, **more})["id"]


def faults(person, *steps, **more):
    found = person.post("workflows/validate/", {"name": "A test", "steps": steps, **more})["faults"]
    return [(each["node"], each["field"], each["message"]) for each in found]


REORDER = {
    "name": "Reorder",
    "inputs": [{"name": "least", "type": "integer", "default": 5}],
    "steps": [
        {"key": "find", "title": "Read the stock", "capability": "catalog.search", "args": {"order_by": "stock"}},
        node(
            "draft",
            "artifact",
            "find",
            title="Draft the reorder",
            name="Reorder",
            rows=cel(
                "steps.find.results.filter(v, v.stock != null && v.stock < input.least)"
                ".map(v, {'sku': v.sku, 'stock': v.stock})"
            ),
        ),
    ],
}
