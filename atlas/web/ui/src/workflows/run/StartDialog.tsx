/** Starts a workflow in the person's thread. */

import { useState } from "react";
import { navigate } from "wouter/use-browser-location";

import { api, reply } from "../../api/client";
import { useDraft } from "../../composer/draft";
import { Dialog } from "../../design/Dialog";
import { Field } from "../../design/Form";
import { Awaiting } from "../../design/Problem";
import { startRollout } from "../../rollouts/starting";
import { StoreChooser } from "../../rollouts/StoreChooser";
import { useStores } from "../../stores/queries";
import { StoreSelect } from "../../stores/StoreSelect";
import type { Saved } from "../document";
import { schemaOfFields, type Values } from "../fields/schemas";
import { useCapability } from "../queries";
import { InputForm } from "./InputForm";

export function StartDialog({ saved: { id, document }, close }: { saved: Saved; close: () => void }) {
  // The registry knows which inputs a workflow reads, if it declares none.
  const undeclared = !document.inputs?.length && /\binput\b/.test(JSON.stringify(document));
  const entry = useCapability(undeclared ? id : null);
  const schema = undeclared ? entry.data?.input_schema : schemaOfFields(document.inputs ?? []);
  const stores = useStores();
  const picked = useDraft(({ store }) => store);
  const [several, setSeveral] = useState(false);
  const start = async (input: Values, text: (name: string) => string) => {
    if (several) return startRollout({ workflow: id, input }, text("stores"));
    const thread = (await reply(api.POST("/api/v1/threads/main/"))).id;
    const body = { workflow: id, input, thread, store: text("store") || null };
    const run = await reply(api.POST("/api/v1/runs/", { params: { query: { fields: "id" } }, body }));
    navigate(`/missions/${run.id}/canvas`);
  };
  return (
    <Dialog title={`Run ${document.name}`} onClose={close}>
      {schema && stores.data ? (
        <InputForm schema={schema} verb="Start" send={start}>
          {stores.data.length > 1 && (
            <label className="row">
              <input type="checkbox" checked={several} onChange={({ target }) => setSeveral(target.checked)} />
              On several stores
            </label>
          )}
          {several && <StoreChooser stores={stores.data} />}
          {!several && stores.data.length > 0 && (
            <Field label="On the store">
              {(id) => (
                <StoreSelect
                  id={id}
                  name="store"
                  none="No store"
                  defaultValue={picked ?? (stores.data.length === 1 ? stores.data[0]!.id : "")}
                />
              )}
            </Field>
          )}
          <p className="quiet small">
            It runs in your thread, with your rights, and goes on when you close the canvas.
          </p>
        </InputForm>
      ) : (
        <Awaiting query={schema ? stores : entry} />
      )}
    </Dialog>
  );
}
