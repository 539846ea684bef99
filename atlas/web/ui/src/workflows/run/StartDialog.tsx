/** Starts a workflow's version at some stage. */

import "../../releases/releases.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";

import { useHasRole } from "../../account/me";
import { cache } from "../../api/cache";
import { api, reply } from "../../api/client";
import { useDraft } from "../../composer/draft";
import { Dialog } from "../../design/Dialog";
import { Field } from "../../design/Form";
import { Awaiting } from "../../design/Problem";
import { move, type Release, useRelease } from "../../releases/queries";
import { startRollout } from "../../rollouts/starting";
import { StoreChooser } from "../../rollouts/StoreChooser";
import { useStores } from "../../stores/queries";
import { StoreSelect } from "../../stores/StoreSelect";
import type { Saved } from "../document";
import { type Schema, schemaOfFields, type Values } from "../fields/schemas";
import { workflowQuery } from "../queries";
import { InputForm } from "./InputForm";

type Stage = "draft" | "staging" | "production";

export function StartDialog({ saved, close }: { saved: Saved; close: () => void }) {
  const release = useRelease(saved.id);
  return (
    <Dialog title={`Run ${saved.document.name}`} onClose={close}>
      {release.data && release.data.draft >= saved.version ? (
        <Start release={release.data} />
      ) : (
        <Awaiting query={release} />
      )}
    </Dialog>
  );
}

function Start({ release }: { release: Release }) {
  const { id, draft, production } = release;
  const edits = useHasRole("editor");
  const [stage, setStage] = useState<Stage>(edits && draft !== production ? "draft" : "production");
  const version = stage === "production" ? production : draft;
  const inputs = useQuery({
    queryKey: ["workflows", id, version, "inputs"],
    queryFn: async (): Promise<Schema> => {
      const declared = (await cache.fetchQuery(workflowQuery(id, version))).document.inputs;
      if (declared?.length) return schemaOfFields(declared);
      return reply(api.GET("/api/v1/workflows/{id}/inputs/", { params: { path: { id }, query: { version } } }));
    },
    staleTime: Infinity,
  });
  const stores = useStores();
  const picked = useDraft(({ store }) => store);
  const [wantsSeveral, setSeveral] = useState(false);
  const several = wantsSeveral && stage === "production";
  const start = async (input: Values, text: (name: string) => string) => {
    if (several) return startRollout({ workflow: id, input }, text("stores"));
    if (stage === "staging") await move(release, "stage");
    const thread = stage === "staging" ? null : (await reply(api.POST("/api/v1/threads/main/"))).id;
    const body = { workflow: id, input, thread, stage, store: text("store") || null };
    const run = await reply(api.POST("/api/v1/runs/", { params: { query: { fields: "id" } }, body }));
    navigate(`/missions/${run.id}/canvas`);
  };
  const choices: [Stage, string, string, boolean][] = [
    ["draft", `The draft, version ${draft}`, "For real, with the usual approvals.", edits && draft !== production],
    ["staging", `Rehearse version ${draft} in staging`, "It shows what it would change, and changes nothing.", edits],
    ["production", `Production, version ${production}`, "What schedules, triggers and chat start.", true],
  ];
  return (
    <div className="stack">
      <fieldset className="stage-choices" aria-label="Version to run">
        {choices.map(
          ([each, label, hint, applies]) =>
            applies && (
              <label key={each} className="row">
                <input type="radio" name="stage" checked={each === stage} onChange={() => setStage(each)} />
                <span>
                  {label} <span className="quiet small">{hint}</span>
                </span>
              </label>
            ),
        )}
      </fieldset>
      {inputs.data && stores.data ? (
        <InputForm key={version} schema={inputs.data} verb="Start" send={start}>
          {stores.data.length > 1 && stage === "production" && (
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
            It runs {stage !== "staging" && "in your thread, "}with your rights, and goes on when you close the canvas.
          </p>
        </InputForm>
      ) : (
        <Awaiting query={inputs.data ? stores : inputs} />
      )}
    </div>
  );
}
