"""A workspace made for one mission, and what can be seen in it afterwards."""

import json
import uuid
from datetime import UTC, datetime, timedelta

from django.db import connection

from atlas.workspaces.setup import ensure_member
from atlas.workspaces.tenancy import within
from atlas.workspaces.tokens import create_token
from runs.agent.models import Line
from tests.evals.missions.mission import ZONE
from tests.evals.missions.stores import FileStore, ShopStore, local_time
from tests.support.client import ENDED, Client
from tests.support.shopify.shop import Shop

LONG_SLEEP = timedelta(hours=1)  # Longer than any wait before a retry.


class World:
    """What it opens is closed by `exits`, an `ExitStack`."""

    def __init__(self, atlas, mission, exits):
        self._url, self._exits, self._workspace = atlas.url, exits, f"Maison Lumen {uuid.uuid4().hex[:8]}"
        self.owner = self._join("owner")
        self.person = self.owner if mission.role == "owner" else self._join(mission.role)
        if mission.shop:
            self.store = ShopStore(self.owner, mission.descriptions, exits.enter_context(Shop("Maison Lumen")))
        else:
            self.store = FileStore(self.owner, mission.descriptions)
        for route, bodies in mission.given.items():
            for body in bodies:
                self.owner.post(route, body)
        self.thread = self.person.thread()

    def _join(self, role):
        member = ensure_member(workspace=self._workspace, username=f"{role}-{uuid.uuid4().hex[:8]}", role=role)
        client = Client(self._url, create_token(member=member, name="missions")[1])
        client.member = member
        connection.close()
        self._exits.callback(client.http.close)
        return client

    def runs(self):
        """Oldest first, children included."""
        return sorted(self.person.everything("runs/", thread=self.thread), key=lambda run: run["id"])

    def sleeps_until(self, run):
        """When an open run wakes, if all that it does is to wait for a distant time."""
        steps = [] if run["state"] in ENDED else self.person.get(f"runs/{run['id']}/", fields="steps")["steps"]
        times = [datetime.fromisoformat(each["due_at"]) for each in steps if each["state"] == "sleeping"]
        return min(times) if times and min(times) > datetime.now(UTC) + LONG_SLEEP else None

    def values(self):
        """All that a mission could change, such as `MUG-1.price`, `stone-mug.tags` and `schedule1.next`."""
        values = self.store.values()
        connection.close()
        for number, each in enumerate(sorted(self.owner.everything("schedules/"), key=lambda s: s["created_at"]), 1):
            held = {field: each[field] for field in ("reminder", "capability", "input", "state")}
            held |= {"next": local_time(each["next_due_at"]), "repeats": bool(each["cron"])}
            held |= {"workflow": bool(each["workflow"])}
            values |= {f"schedule{number}.{field}": value for field, value in held.items()}
        for number, each in enumerate(sorted(self.owner.everything("workflows/"), key=lambda w: w["id"]), 1):
            document = self.owner.get(f"workflows/{each['id']}/")
            held = {"name": document["name"], "steps": json.dumps(document["steps"], ensure_ascii=False)}
            held |= {f"input.{field['name']}": field.get("default") for field in document.get("inputs", [])}
            values |= {f"workflow{number}.{field}": value for field, value in held.items()}
        if ends := sorted(filter(None, map(self.sleeps_until, self.runs()))):
            days = ((end - timedelta(seconds=1)).astimezone(ZONE).date().isoformat() for end in ends)
            values["sale.last_day"] = ", ".join(dict.fromkeys(days))
        return values

    def receipts(self):
        """Their states."""
        roots = (run["id"] for run in self.runs())
        return list({each["id"]: each["state"] for run in roots for each in self.person.receipts(run)}.values())

    def artifacts(self):
        """The kind and the content of each that a run delivered."""
        for id in {id for run in self.runs() for id in self.person.run(run["id"])["artifacts"]}:
            found = self.person.get(f"artifacts/{id}/")
            yield found["kind"], self.person.download(id).text if found["kind"] == "file" else json.dumps(found["data"])

    def specialists(self):
        """Those who completed a run."""
        completed = (run["id"] for run in self.runs() if run["state"] == "completed")
        return {self.person.run(run)["input"].get("specialist") for run in completed}

    def answers(self):
        """What the model told the merchant at the end of each run, without the lists that Atlas adds."""
        own = (run for run in self.runs() if (run["capability"] or "").startswith("agent."))
        results = (self.person.run(run["id"])["result"] for run in own if not run["card"]["parent"])
        return [result["text"] for result in results if result and result["text"]]

    def lines(self):
        """Every conversation with the model."""
        with within(self.owner.member.workspace_id):
            lines = list(Line.objects.order_by("run", "number").values("run", "utterance", "usage"))
        connection.close()
        return lines
