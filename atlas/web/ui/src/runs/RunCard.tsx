/** A run's compact progress, with its controls, what it waits for, what it changed, and its steps on request. */

import "./runs.css";

import { useMutation } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { useRef, useState } from "react";
import { Link } from "wouter";

import { Correct } from "../agent/Correct";
import { Crew, useIsNested } from "../agent/Crew";
import { untimed } from "../agent/family";
import { useCapabilityOf, useIsAgentMission } from "../agent/queries";
import type { Card } from "../api/types";
import { ApprovalCard } from "../approvals/ApprovalCard";
import { APPROVAL_STATES } from "../approvals/states";
import { counted } from "../design/format";
import { Problem } from "../design/Problem";
import { Receipts } from "../receipts/Receipts";
import { Overview } from "../rollouts/Overview";
import { useStore } from "../stores/queries";
import { type Control, Controls } from "./Controls";
import { command, useRunOf } from "./queries";
import { Question } from "./Question";
import { StateIcon } from "./StateIcon";
import { hasEnded, lookOf } from "./states";
import { Steps } from "./Steps";
import { Waits } from "./Waits";

export function progressOf({ state, done, total, reused }: Card): string {
  if (total === 1 && !reused) return "";
  const steps = counted(total, "step");
  return (
    (state === "completed" && done === total ? steps : `${done} of ${steps}`) + (reused ? `, ${reused} reused` : "")
  );
}

interface Props {
  card: Card;
  mayControl: boolean;
  /** On the mission's own page. */
  alone?: boolean;
  /** The id of an approval that the page already shows. */
  beside?: string;
}

export function RunCard({ card, mayControl, alone = false, beside }: Props) {
  const [asked, setInspecting] = useState<boolean>();
  const box = useRef<HTMLDivElement>(null);
  const keepFocus = () => box.current?.focus({ preventScroll: true }); // The control that had it is about to go.
  const control = useMutation({ mutationFn: (type: Control) => command(card.id, { type }), onMutate: keepFocus });
  const store = useStore(card.store);
  const isAgent = useIsAgentMission(card);
  const isRollout = useCapabilityOf(card.id, card.mission && !card.writes).data?.capability === "stores.each";
  const [opensWithSteps] = useState(alone && card.state !== "completed" && !card.writes);
  const inspecting = asked ?? (opensWithSteps && !isRollout);
  const nested = useIsNested();
  const whole = useRunOf(card, isAgent || undefined);
  const run = whole && isAgent ? untimed(whole) : whole;
  const look = lookOf(card, run);
  const hasOwnSteps = !isAgent && !isRollout;
  const facts = [hasOwnSteps && progressOf(card), !nested && store?.name, ...(hasOwnSteps ? card.active : [])]
    .filter(Boolean)
    .join(" · ");
  const decided = !isAgent && !beside && !card.approval && run?.approvals.findLast(({ state }) => state !== "pending");
  const showHead = () => box.current?.querySelector(".run-head")?.scrollIntoView({ block: "nearest" });
  // Receipts would push a pending approval, or the files to import, out of sight.
  const roomy = alone && !isAgent && !beside && !card.approval && (store ? store.backend !== "file" : !card.store);
  return (
    <div className="run panel" role="group" aria-label={card.title} ref={box} tabIndex={-1}>
      <div className="run-head">
        <StateIcon look={look} />
        <div className="run-words">
          <p className="row">
            <b>{card.title}</b> <span className={`badge ${look.tone}`}>{look.label}</span>
          </p>
          <p className="quiet small clipped">
            {facts}
            {decided && (
              <>
                {facts && " · "}
                <Link href={`/approvals/${decided.id}`}>{APPROVAL_STATES[decided.state].label}</Link>
              </>
            )}
          </p>
        </div>
        <div className="row">
          {mayControl && <Controls card={card} run={whole} busy={control.isPending} send={control.mutate} />}
          {mayControl && isAgent && <Correct card={card} />}
          <button className="button plain" aria-expanded={inspecting} onClick={() => setInspecting(!inspecting)}>
            Steps <ChevronDown />
          </button>
        </div>
      </div>
      {!hasEnded(card) && card.total > 1 && <progress value={card.done} max={card.total} aria-label="Steps done" />}
      {card.reason && card.state !== "waiting_for_children" && <p className={`notice ${look.tone}`}>{card.reason}</p>}
      <Problem error={control.error} />
      <Waits card={card} />
      {card.question && (
        <Question
          key={card.question.step}
          card={card}
          asked={card.question}
          mayAnswer={mayControl}
          onAnswer={keepFocus}
        />
      )}
      <Crew card={card} isAgent={isAgent} mayControl={mayControl} alone={alone} />
      {isRollout && <Overview card={card} mayControl={mayControl} alone={alone} />}
      {inspecting && <Steps card={card} linked={!alone && card.mission} />}
      {run?.changes && !(isAgent && nested) && <Receipts run={run} changes={run.changes} open={roomy} />}
      {card.approval && card.approval !== beside && (
        <ApprovalCard key={card.approval} id={card.approval} linked onDecide={keepFocus} onDecided={showHead} />
      )}
    </div>
  );
}
