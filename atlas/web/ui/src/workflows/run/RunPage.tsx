/** Any run on the canvas, with the live state of each node. It only watches, so closing it stops nothing. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { Link } from "wouter";

import { useHasRole } from "../../account/me";
import { api, isRefusal, reply } from "../../api/client";
import type { Run, Schemas } from "../../api/types";
import { Fold } from "../../design/Fold";
import { Awaiting, Problem } from "../../design/Problem";
import { Mission } from "../../missions/MissionPage";
import { type Control, Controls } from "../../runs/Controls";
import { command, POLL_MS, useLiveCard, useRun } from "../../runs/queries";
import { hasEnded, lookOf } from "../../runs/states";
import { Page } from "../../shell/Page";
import { useJournal } from "../../thread/journal";
import { Bench, StepChooser } from "../Bench";
import { Canvas } from "../canvas/Canvas";
import { placedThroughout } from "../canvas/layout";
import { hasBody, pathOf } from "../document";
import { NO_FAULTS } from "../editor/faults";
import { StepForm } from "../editor/StepForm";
import { usePlace } from "../place";
import { useWorkflows } from "../queries";
import { countsOf, isMoving, lookOfNode, statesOf } from "./nodes";
import { SaveAsWorkflow, Upgrade } from "./Offers";
import { Result } from "./Result";
import { StepOutcome } from "./StepOutcome";

const BEHIND_MS = 250;

export function RunPage({ id }: { id: string }) {
  const run = useRun(id, POLL_MS);
  const heard = useJournal(({ cards }) => cards[id]?.revision ?? 0);
  const card = run.data?.card;
  const graph = useQuery({
    queryKey: ["graph", id],
    queryFn: () => reply(api.GET("/api/v1/runs/{id}/graph/", { params: { path: { id } } })),
    refetchInterval: ({ state: { data } }) =>
      data && card ? (data.revision < Math.max(heard, card.revision) ? BEHIND_MS : !hasEnded(card) && POLL_MS) : false,
    gcTime: 0,
  });
  if (run.data && graph.data && !isRefusal(run.error)) return <Watched run={run.data} graph={graph.data} />;
  return (
    <Page title="Mission">
      <Awaiting query={run.data && !run.error ? graph : run} />
    </Page>
  );
}

function Watched({ run, graph }: { run: Run; graph: Schemas["RunGraph"] }) {
  const card = useLiveCard(run.card);
  const edits = useHasRole("editor");
  const mayControl = useJournal(({ thread }) => thread === run.thread) || edits;
  const control = useMutation({ mutationFn: (type: Control) => command(run.id, { type }) });
  const document = useMemo(() => placedThroughout(graph.document), [graph.document]);
  const place = usePlace(document.steps, "Run");
  const { scope, steps, node } = place;
  const moves = isMoving(card);
  const states = useMemo(() => statesOf(graph.nodes, moves), [graph.nodes, moves]);
  const marks = useMemo(() => {
    const markOf = (key: string) => {
      const state = states.get(pathOf(scope, key));
      return {
        look: lookOfNode(state?.state ?? "pending", moves),
        note: state && (countsOf(state) || (state.error ?? key)),
      };
    };
    return new Map(steps.map(({ key }) => [key, markOf(key)]));
  }, [states, scope, steps, moves]);
  const workflows = useWorkflows().data;
  const workflow = workflows?.find(({ id }) => id === graph.workflow);
  const upgrades = mayControl && workflow && (!hasEnded(card) || card.state === "failed");
  const state = node && states.get(pathOf(scope, node.key));
  const look = lookOf(card, run);

  const whole = (
    <>
      <Mission run={run} />
      {graph.workflow && card.state === "completed" && (
        <section aria-label="Result">
          <h2>Result</h2>
          <Result value={run.result} />
        </section>
      )}
    </>
  );
  const step = (
    <>
      <StepChooser place={place} />
      {node && hasBody(node) && (
        <button className="button" onClick={() => place.enter(node.key)}>
          Open the loop
        </button>
      )}
      {state && (
        <StepOutcome
          key={state.node}
          {...{ card, run, mayControl }}
          node={state}
          inner={graph.nodes.filter((each) => each.node.startsWith(`${state.node}/`))}
          repeats={!run.capability?.startsWith("agent.")}
        />
      )}
      {node && (
        <Fold summary="Its settings">
          <div className="stack">
            <StepForm key={node.key} {...{ document, place, node }} faults={NO_FAULTS} />
          </div>
        </Fold>
      )}
    </>
  );
  return (
    <Bench
      title={card.title}
      back={{ href: `/missions/${run.id}`, name: "The mission’s page" }}
      status={<span className={`badge ${look.tone}`}>{look.label}</span>}
      actions={
        <>
          {mayControl && place.tab !== "Run" && (
            <Controls card={card} run={run} busy={control.isPending} send={control.mutate} />
          )}
          {workflow ? (
            <Link className="button" href={`/workflows/${workflow.id}`}>
              Open the workflow
            </Link>
          ) : (
            edits && (workflows || !graph.workflow) && <SaveAsWorkflow card={card} />
          )}
        </>
      }
      notices={
        <>
          {upgrades && <Upgrade run={run.id} workflow={workflow} from={graph.version!} />}
          <Problem error={control.error} />
        </>
      }
      tabs={[
        { name: "Run", content: whole },
        { name: "Step", content: step },
      ]}
      place={place}
    >
      <Canvas place={place} marks={marks} epoch={graph.version} />
    </Bench>
  );
}
