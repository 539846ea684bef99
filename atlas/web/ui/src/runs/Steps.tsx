/** The inspector: each step of a run's current plan. */

import { Link } from "wouter";

import type { Card, Step } from "../api/types";
import { moment, number } from "../design/format";
import { Awaiting } from "../design/Problem";
import { useRun } from "./queries";
import { StateIcon } from "./StateIcon";
import { lookOfStep } from "./states";

export function Steps({ card, linked }: { card: Card; linked: boolean }) {
  const run = useRun(card.id);
  if (!run.data) return <Awaiting query={run} />;
  return (
    <div className="inspector small">
      <ol aria-label="Steps">
        {run.data.steps.map((step) => (
          <li key={step.key}>
            <StateIcon look={lookOfStep(step, card)} />
            <div className="grow">
              {step.title}
              {step.error && !card.reason?.includes(step.error) && <span className="step-error">{step.error}</span>}
              {step.state === "sleeping" && step.due_at && (
                <div className="quiet">
                  {step.error ? "Tries again" : "Until"} {moment(step.due_at)}
                </div>
              )}
            </div>
            <span className="quiet">{duration(step)}</span>
            <span className={step.reused ? "badge good" : "quiet"}>
              {step.reused ? "Reused" : lookOfStep(step, card).label}
            </span>
          </li>
        ))}
      </ol>
      <p className="row quiet">
        <span className="grow">Plan version {run.data.plan_version}</span>
        {linked && <Link href={`/missions/${card.id}`}>Open mission</Link>}
      </p>
    </div>
  );
}

function duration({ state, reused, started_at, ended_at }: Step): string {
  if (state !== "completed" || reused || !started_at || !ended_at) return "";
  return `${number(Math.max(Date.parse(ended_at) - Date.parse(started_at), 10) / 1000)} s`;
}
