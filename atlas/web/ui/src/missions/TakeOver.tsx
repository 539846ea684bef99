/** Makes a colleague's unfinished run the person's own. */

import { useState } from "react";

import { useHasRole, useMe } from "../account/me";
import type { Run } from "../api/types";
import { Dialog } from "../design/Dialog";
import { Form } from "../design/Form";
import { command } from "../runs/queries";

export function TakeOver({ run: { id, actor, state, card } }: { run: Run }) {
  const [asking, setAsking] = useState(false);
  const isTheirs = useMe().name === actor;
  if (!useHasRole("editor") || isTheirs || !card.mission || state === "completed" || state === "cancelled") return null;
  return (
    <div className="notice neutral whose">
      <p>This runs for {actor}, with their rights.</p>
      <button className="button" onClick={() => setAsking(true)}>
        Take over
      </button>
      {asking && (
        <Dialog title="Take this run over?" onClose={() => setAsking(false)}>
          <Form verb="Take it over" send={() => command(id, { type: "take_over" }).then(() => setAsking(false))}>
            <p>
              It goes on with your rights, as does all that it started. Its questions and replies come to your thread.
            </p>
            <p>{actor} is told, and their thread stays closed to you.</p>
          </Form>
        </Dialog>
      )}
    </div>
  );
}
