"""The state machine under random graphs, endings, commands and lost workers."""

from contextlib import suppress

import orjson
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from atlas.errors import AtlasError
from capabilities.plans import Plan
from runs.engine import controls, transitions
from runs.engine.commits import edit_of
from runs.engine.endings import Completed, Failed, Skipped, Spawned, Suspended, Unavailable
from runs.engine.graph import Graph, Step
from runs.engine.states import ENDED, FINISHED, LEASED, WAITING, Failure, Queue, RunState, StepState
from tests.support.client import step
from tests.support.graphs import begun

S = StepState
DONE = Completed({}, "", outcome="verified")


@st.composite
def plans(draw, most=7):
    keys = [f"s{n}" for n in range(draw(st.integers(1, most)))]
    steps = [
        step(
            key,
            draw(st.sampled_from(["core.echo", "probe.network", "probe.heavy", "probe.once"])),
            needs=[earlier for earlier in keys[:n] if draw(st.integers(0, 2)) == 0],
            optional=draw(st.integers(0, 3)) == 0,
        )
        | {"attempts": 2}
        for n, key in enumerate(keys)
    ]
    return draw(st.permutations(steps))


endings = st.one_of(
    st.sampled_from([DONE, DONE, Skipped(), Unavailable("No worker", offered=False), Unavailable("", offered=True)]),
    st.just(DONE),
    st.sampled_from([Failed("No", failure) for failure in Failure if failure != Failure.UNAVAILABLE]),
    st.sampled_from([Suspended(S.SLEEPING, {"key": "go"}, 5), Suspended(S.WAITING_FOR_USER, {"key": "go"})]),
    plans(most=3).map(lambda steps: Spawned(Plan(steps=steps), {})),
)
places = st.integers(0, 30)


def indexes(graph):
    sets = [
        {name: set(keys) for name, keys in index.items() if keys}
        for index in (graph.in_state, graph.queued, graph.leased)
    ]
    unmet = {key: graph.unmet[key] for key in graph.steps}
    return sets, unmet, set(graph.failures), graph.busy, graph.finished, graph.demand


class Run(RuleBasedStateMachine):
    """`rows` stands for the table of steps. It is written from each edit's own JSON, and a second reader follows it."""

    graph = None

    @initialize(steps=plans(), concurrency=st.sampled_from([1, 2, 1000]))
    def start(self, steps, concurrency):
        self.graph, self.calls, self.completed = begun(steps, concurrency), [], {}
        self.rows = {(each.key, each.added_in): each for each in self.graph.steps.values()}
        self.reader = Graph(self.graph.head, self.rows.values())

    def commit(self, edit):
        graph, before = self.graph, (self.graph.head, dict(self.graph.steps), indexes(self.graph))
        try:
            value = edit()
        except AtlasError:
            graph.discard()
            assert (graph.head, graph.steps, indexes(graph)) == before
            return None
        transitions.conclude(graph)
        changed = self.write(orjson.loads(edit_of(graph).json))
        graph.accept(graph.head)
        self.reader.catch_up(graph.head, sorted(changed, key=lambda each: (each.added_in, each.position)))
        return value

    def write(self, edit):
        for fields in edit["steps"]:
            if not fields.pop("moved"):
                del fields["timer"]  # The row keeps its expiry.
        changed = [self.rows[fields["key"], fields["added_in"]]._replace(**fields) for fields in edit["steps"]]
        changed += [Step(*fields) for fields in edit.get("added", [])]
        self.rows.update({(each.key, each.added_in): each for each in changed})
        return changed

    def key_at(self, place):
        return sorted(self.graph.steps)[place % len(self.graph.steps)]

    @rule(queue=st.sampled_from([Queue.MISSIONS, Queue.HEAVY]), threads=st.integers(1, 3))
    def claim(self, queue, threads):
        was_ready = self.graph.demand.get(queue, False)
        claimed = self.commit(lambda: transitions.claim(self.graph, queue=queue, holder="a task", threads=threads))
        assert bool(claimed) == was_ready
        for each in claimed:
            assert all(self.graph.steps[need].settled for need in each.needs)
        self.calls += claimed

    @precondition(lambda self: self.calls)
    @rule(place=places, ending=endings, again=st.booleans())
    def answer(self, place, ending, again):
        claimed = self.calls[place % len(self.calls)] if again else self.calls.pop(place % len(self.calls))
        stale, before = not transitions.holds(self.graph, claimed), dict(self.graph.steps)
        self.commit(lambda: transitions.finish(self.graph, claimed, ending))
        assert not stale or self.graph.steps == before

    @precondition(lambda self: self.calls)
    @rule(place=places)
    def excuse_twice(self, place):
        claimed = self.calls[place % len(self.calls)]
        for _ in range(2):
            self.commit(lambda: transitions.excuse(self.graph, claimed))
        assert (
            not transitions.holds(self.graph, claimed) or self.graph.steps[claimed.key].attempts == claimed.attempts - 1
        )

    @rule(place=places, past_deadline=st.booleans())
    def expire(self, place, past_deadline):
        if timed := [each for each in self.graph.steps.values() if each.state in LEASED | {S.SLEEPING}]:
            self.commit(lambda: transitions.expire(self.graph, timed[place % len(timed)], past_deadline=past_deadline))

    @rule(
        control=st.sampled_from([controls.pause, controls.resume, controls.cancel, controls.retry]),
        place=st.none() | places,
    )
    def command(self, control, place):
        self.commit(lambda: control(self.graph, None if place is None else self.key_at(place)))

    @rule()
    def correct(self):
        self.commit(lambda: controls.correct(self.graph, {}))

    @rule()
    def signal(self):
        if self.graph.head.state not in ENDED:
            self.commit(lambda: transitions.signal(self.graph, "go", {}))

    @invariant()
    def what_is_stored_gives_the_same_graph_whole_or_caught_up(self):
        stored = {each.key: each._replace(timer=None) for each in self.rows.values() if not each.removed_in}
        assert stored == {key: each._replace(timer=None) for key, each in self.graph.steps.items()}
        assert indexes(Graph(self.graph.head, stored.values())) == indexes(self.graph) == indexes(self.reader)

    @invariant()
    def a_row_has_an_expiry_while_it_is_leased_or_asleep_and_never_afterwards(self):
        for each in self.rows.values():
            assert (each.timer is not None) == (each.state in LEASED | {S.SLEEPING} and not each.removed_in)

    @invariant()
    def a_completed_step_stays_completed(self):
        self.completed |= {row: True for row, each in self.rows.items() if each.state == S.COMPLETED}
        assert all(self.rows[row].state == S.COMPLETED for row in self.completed)

    @invariant()
    def an_open_run_always_has_something_that_will_move_it(self):
        graph = self.graph
        waits = any(graph.in_state[state] for state in (WAITING - {S.WAITING_FOR_CHILDREN}) | {S.PAUSED})
        assert graph.head.state in ENDED or graph.head.paused or graph.demand or waits

    @invariant()
    def an_ended_run_holds_nothing_and_a_completed_one_has_finished_every_step(self):
        graph = self.graph
        assert graph.busy <= graph.head.concurrency
        assert graph.head.state not in ENDED or not graph.demand
        assert (graph.head.state == RunState.COMPLETED) == bool(graph.head.outcome)
        assert graph.head.state != RunState.COMPLETED or all(each.state in FINISHED for each in graph.steps.values())

    def teardown(self):
        """From wherever it is, the run completes once people and services cooperate."""
        if self.graph is None:
            return
        for _ in range(200):
            if self.graph.head.state == RunState.COMPLETED:
                break
            self.commit(self.cooperate)
            for queue in Queue:
                self.claim(queue=queue, threads=9)
        assert self.graph.head.state == RunState.COMPLETED

    def cooperate(self):
        graph = self.graph
        with suppress(AtlasError):
            (controls.retry if graph.head.state in ENDED else controls.resume)(graph)
        for each in list(graph.steps.values()):
            if each.state in LEASED:
                transitions.finish(graph, each, DONE)
            elif each.state in WAITING - {S.WAITING_FOR_CHILDREN}:
                transitions.wake(graph, each, {})


TestRun = Run.TestCase
TestRun.settings = settings(settings.get_profile("seeded"), max_examples=500, stateful_step_count=40)
