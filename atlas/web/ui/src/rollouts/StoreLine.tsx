/** One store of the overview. It opens into that store's own run. */

import { useMutation } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { type MouseEvent, useState } from "react";
import { Link } from "wouter";

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { decide } from "../approvals/queries";
import { amountOf } from "../approvals/Stakes";
import { APPROVAL_STATES } from "../approvals/states";
import { useUnticked } from "../approvals/ticks";
import { counted, number } from "../design/format";
import { Problem } from "../design/Problem";
import { RunCard } from "../runs/RunCard";
import { StateIcon } from "../runs/StateIcon";
import { lookOfStore, type StoreRow, undoIsOpen } from "./standing";

export function StoreLine({ row, rollout, mayControl }: { row: StoreRow; rollout: string; mayControl: boolean }) {
  const { name, currency, run, undo, error, undoable, artifacts, changes = [] } = row;
  const [open, setOpen] = useState(false);
  const edits = useHasRole("editor");
  const look = lookOfStore(row);
  const shown = undoIsOpen(row) ? undo : run;
  const pending = changes.find(({ state }) => state === "pending");
  const hasUnticked = useUnticked(pending?.approval ?? "").size > 0;
  const act = useMutation({
    mutationFn: (action: () => Promise<unknown>) => action(),
    onSettled: () => refresh("runs", rollout),
  });
  // The second click of a double click could land on the next store's button.
  const press = (action: () => Promise<unknown>) => (event: MouseEvent) =>
    act.isPending || event.detail > 1 || act.mutate(action);
  const startUndo = async (id: string) => {
    await reply(api.POST("/api/v1/runs/{id}/commands/", { params: { path: { id } }, body: { type: "undo" } }));
    setOpen(true);
  };
  const needsAPerson = shown?.approval || shown?.question || pending;
  const reason = error ?? run?.question?.text ?? (run?.state === "cancelled" ? null : run?.reason);
  return (
    <li aria-label={name}>
      <div className="store-line">
        <StateIcon look={look} />
        <div className="grow">
          <p className="row">
            <b dir="auto">{name}</b> <span className="quiet small">{currency}</span>
            <span className={`badge ${look.tone}`}>{look.label}</span>
          </p>
          {changes.map((change) => (
            <Change key={change.approval} change={change} />
          ))}
          {reason && !open && <p className="small">{reason}</p>}
          {run?.state === "completed" && !changes.length && <p className="quiet small">It changed nothing.</p>}
        </div>
        <div className="row">
          {run && !!artifacts && (
            <Link className="button plain" href={`/missions/${run.id}`}>
              {counted(artifacts, "file")}
            </Link>
          )}
          {edits && run && pending && !pending.flagged && !hasUnticked && !open && (
            <button
              className="button primary"
              aria-label={`Approve in ${name}`}
              aria-busy={act.isPending}
              onClick={press(() => decide({ id: pending.approval, run: run.id }, { decision: "approve" }))}
            >
              Approve
            </button>
          )}
          {edits && run && undoable && !undoIsOpen(row) && !open && (
            <button
              className="button"
              aria-label={`Undo in ${name}`}
              aria-busy={act.isPending}
              onClick={press(() => startUndo(run.id))}
            >
              Undo
            </button>
          )}
          {run && (
            <button className="button plain" aria-expanded={open} onClick={() => setOpen(!open)}>
              {needsAPerson ? "Review" : "Details"} <ChevronDown />
            </button>
          )}
        </div>
      </div>
      <Problem error={act.error} />
      {open && shown && <RunCard key={shown.id} card={shown} mayControl={mayControl} />}
    </li>
  );
}

function Change({ change }: { change: Schemas["StoreChange"] }) {
  const { approval, title, state, rows, money, made, missed, undone, flagged } = change;
  const facts = [
    state !== "pending" && state !== "approved" && APPROVAL_STATES[state].label,
    rows > 0 && (made || missed ? `${number(made ?? 0)} of ${counted(rows, "change")} made` : counted(rows, "change")),
    !!missed && `${number(missed)} not`,
    !!undone && `${number(undone)} undone`,
    money && `${amountOf(money)} ${money.meaning}`,
    flagged && state === "pending" && "Flagged",
  ];
  return (
    <p className="quiet small">
      <Link href={`/approvals/${approval}`} dir="auto">
        {title}
      </Link>
      {facts.filter(Boolean).map((fact) => ` · ${fact}`)}
    </p>
  );
}
