"""A person using Atlas's API, as the tests drive it."""

import json
import time
from contextlib import contextmanager
from functools import cache

import httpx2
from websockets.sync.client import connect

ENDED = ("completed", "failed", "cancelled")
LONGEST_PAUSE = 0.4

_certificates = cache(httpx2.create_ssl_context)  # Loading them costs more than two requests.


def eventually(probe, *, timeout=60, what="the condition", pause=0.02):
    """The first true value that `probe` gives. A costly probe is tried ever less often, to leave Atlas the CPU."""
    deadline, spent = time.monotonic() + timeout, 0
    while True:
        began = time.monotonic()
        if value := probe():
            return value
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        spent += time.monotonic() - began
        time.sleep(max(pause, min(2 * spent, LONGEST_PAUSE)))


def step(key, capability="core.echo", needs=(), when=None, optional=False, **args):
    return {
        "key": key,
        "capability": capability,
        "needs": list(needs),
        "when": when,
        "optional": optional,
        "args": args,
    }


def states(run):
    return {each["key"]: each["state"] for each in run["steps"]}


def step_of(run, key):
    return next(each for each in run["steps"] if each["key"] == key)


class Client:
    """`get`, `post` and the like return the JSON of a success and fail on anything else; `http` does not judge."""

    def __init__(self, url, token):
        self.url, self.token = url, token
        self.headers = {"Authorization": f"Bearer {token}"}
        options = {"timeout": 60, "trust_env": False, "verify": _certificates()}
        self.http = httpx2.Client(base_url=f"{url}/api/v1/", headers=self.headers, **options)

    def request(self, method, path, **options):
        response = self.http.request(method, path, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def get(self, path, **params):
        return self.request("GET", path, params=params or None)

    def post(self, path, body=None, **options):
        return self.request("POST", path, json=body or {}, **options)

    def patch(self, path, body):
        return self.request("PATCH", path, json=body)

    def delete(self, path):
        return self.request("DELETE", path)

    def everything(self, path, **params):
        page = self.get(path, **params)
        results = page["results"]
        while page["next"]:
            page = self.get(page["next"])
            results += page["results"]
        return results

    def upload(self, content, name="products.csv"):
        return self.request("POST", "files/", files={"file": (name, content)})["id"]

    def thread(self):
        return self.post("threads/")["id"]

    def say(self, thread, text, *attachments, **more):
        return self.post(f"threads/{thread}/messages/", {"text": text, "attachments": attachments, **more})

    def converse(self, thread, text, *attachments, **more):
        """The thread's last message, once the run that this one started has completed."""
        self.completed(self.say(thread, text, *attachments, **more)["run"])
        return self.get(f"threads/{thread}/")["messages"][-1]

    def start(self, capability, input=None, **more):
        return self.post("runs/", {"capability": capability, "input": input or {}, **more})["id"]

    def start_steps(self, *steps, input=None, **more):
        workflow = self.post("workflows/", {"name": "A test", "steps": steps})["id"]
        return self.post("runs/", {"workflow": workflow, "input": input or {}, **more})["id"]

    def command(self, run, type, **more):
        return self.post(f"runs/{run}/commands/", {"type": type, **more})

    def run(self, run):
        return self.get(f"runs/{run}/")

    def glance(self, run):
        """The little that waiting for a run needs."""
        return self.get(f"runs/{run}/", fields="state,error,card")

    def until(self, run, *wanted, timeout=60):
        """The run, once it is in one of these states. Ending in another fails at once."""
        stops = (*wanted, *ENDED)
        eventually(lambda: self.glance(run)["state"] in stops, timeout=timeout, what=wanted)
        found = self.run(run)
        assert found["state"] in wanted, f"The run is {found['state']}: {found['error']}"
        return found

    def until_step(self, run, key, state):
        eventually(lambda: states(self.run(run)).get(key) == state, what=f"{key} to be {state}")

    def completed(self, run, timeout=60):
        return self.until(run, "completed", timeout=timeout)

    def approval(self, run):
        """The approval that the run comes to wait for."""

        def pending():
            found = self.glance(run)
            assert found["state"] not in ENDED, f"The run is {found['state']}: {found['error']}"
            return found["card"]["approval"]

        return self.get(f"approvals/{eventually(pending, what='an approval')}/")

    def decide(self, approval, decision="approve", **more):
        return self.post(f"approvals/{approval['id']}/decision/", {"decision": decision, **more})

    def approved(self, run, **more):
        """Approves what the run asks, and gives the run once it has completed."""
        self.decide(self.approval(run), **more)
        return self.completed(run)

    def diff(self, approval, **params):
        return self.everything(f"approvals/{approval['id']}/rows/", **params)

    def receipts(self, run, **params):
        return self.everything(f"runs/{run}/receipts/", page_size=1000, **params)

    def undo(self, run, **more):
        """The id of the run that undoes it."""
        return self.command(run, "undo", **more)["run"]

    def replies(self, thread):
        return [each["text"] for each in self.get(f"threads/{thread}/")["messages"] if each["role"] == "assistant"]

    def report(self, run):
        """The one artifact that the run delivers, once it has completed."""
        [artifact] = self.completed(run)["artifacts"]
        return self.get(f"artifacts/{artifact}/")

    def download(self, artifact, **params):
        response = self.http.get(f"artifacts/{artifact}/download/", params=params)
        assert response.is_success, response.text
        return response

    @contextmanager
    def socket(self, thread, after=0):
        """Yields a function that returns the next event."""
        with self.connect(f"ws/threads/{thread}/?after={after}") as socket:
            yield lambda timeout=30: json.loads(socket.recv(timeout))

    def connect(self, path):
        address = f"{self.url.replace('http', 'ws')}/{path}"
        return connect(address, additional_headers=self.headers, proxy=None, max_queue=None)
