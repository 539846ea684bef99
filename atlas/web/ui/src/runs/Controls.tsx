/** Pause, resume, cancel and retry, where each would have an effect. */

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { useHasRole } from "../account/me";
import type { Card, Run, Schemas } from "../api/types";
import { Dialog } from "../design/Dialog";
import { Problem } from "../design/Problem";
import { isInForce } from "../receipts/temporary";
import { useUndo } from "../receipts/undoing";
import { hasChangeInForce, storesOf } from "../rollouts/standing";
import { hasEnded } from "./states";

export type Control = Extract<Schemas["CommandRequest"]["type"], "pause" | "resume" | "cancel" | "retry">;

const LABELS: Record<Control, string> = { pause: "Pause", resume: "Resume", cancel: "Cancel", retry: "Retry" };

function controlsFor(card: Card, run?: Run): Control[] {
  if (card.state === "completed") {
    // A run that is partial only through conflicts has no step to call again.
    return run?.steps.some(({ state }) => state === "failed" || state === "cancelled") ? ["retry"] : [];
  }
  if (hasEnded(card)) return ["retry"];
  if (card.state === "waiting_for_user" || card.state === "waiting_for_approval") return ["cancel"];
  return [card.state === "paused" ? "resume" : "pause", "cancel"];
}

interface Props {
  card: Card;
  run?: Run;
  busy: boolean;
  send: (control: Control) => void;
}

export function Controls({ card, run, busy, send }: Props) {
  const [asking, setAsking] = useState(false);
  // Until the run has loaded, nobody can tell what cancelling would leave in force.
  const unknown = card.writes && !run;
  // Only the overview of a run on several stores fetches these.
  const onStores = useQuery({ ...storesOf(card.id), enabled: false }).data?.some(hasChangeInForce) ?? false;
  return (
    <>
      {controlsFor(card, run).map((type) => (
        <button
          key={type}
          className="button"
          disabled={busy || unknown}
          onClick={() => (type === "cancel" && (onStores || isInForce(run)) ? setAsking(true) : send(type))}
        >
          {LABELS[type]}
        </button>
      ))}
      {asking && (
        <CancelInForce id={card.id} onStores={onStores} cancel={() => send("cancel")} close={() => setAsking(false)} />
      )}
    </>
  );
}

interface Asked {
  id: string;
  onStores: boolean;
  cancel: () => void;
  close: () => void;
}

function CancelInForce({ id, onStores, cancel, close }: Asked) {
  const undo = useUndo(id);
  return (
    <Dialog title="This change is in force" onClose={close}>
      <div className="stack">
        <p>
          Cancelling leaves the temporary values, such as sale prices, in place, and nothing will end them. Ending it
          now restores the earlier values, once that is approved.{onStores && " To do so, choose Undo on each store."}
        </p>
        <Problem error={undo.error} />
        <div className="row">
          {useHasRole("editor") && !onStores && (
            <button
              className="button primary"
              aria-busy={undo.isPending}
              onClick={() => undo.isPending || undo.mutate(null, { onSuccess: close })}
            >
              End it now
            </button>
          )}
          <button className="button" onClick={() => (close(), cancel())}>
            Cancel, and keep the values
          </button>
        </div>
      </div>
    </Dialog>
  );
}
