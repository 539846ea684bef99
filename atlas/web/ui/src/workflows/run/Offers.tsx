/** What can be made of a run: a workflow, or a run of its workflow's newer version. */

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";

import { useHasRole } from "../../account/me";
import { fetchFields } from "../../agent/queries";
import { api, reply } from "../../api/client";
import type { Card, Schemas } from "../../api/types";
import { Dialog } from "../../design/Dialog";
import { Form, TextField } from "../../design/Form";
import { Awaiting } from "../../design/Problem";
import { toast } from "../../design/Toast";
import { command } from "../../runs/queries";
import { schemaOfFields, type Values } from "../fields/schemas";
import { workflowQuery } from "../queries";
import { InputForm } from "./InputForm";

export function SaveAsWorkflow({ card }: { card: Card }) {
  const [asking, setAsking] = useState(false);
  const save = async (text: (name: string) => string) => {
    const given = { params: { path: { id: card.id } }, body: { name: text("name") } };
    navigate(`/workflows/${(await reply(api.POST("/api/v1/runs/{id}/workflow/", given))).id}`);
  };
  return (
    <>
      <button className="button" onClick={() => setAsking(true)}>
        Save as a workflow
      </button>
      {asking && (
        <Dialog title="Save as a workflow" onClose={() => setAsking(false)}>
          <Form verb="Save" send={save}>
            <TextField
              label="Name"
              name="name"
              maxLength={100}
              defaultValue={card.title.slice(0, 100)}
              hint="Everyone in the workspace can read it, with the values that this mission was given."
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}

export function Upgrade({ run, workflow, from }: { run: string; workflow: Schemas["WorkflowSummary"]; from: number }) {
  const [asking, setAsking] = useState(false);
  const edits = useHasRole("editor");
  const stage = workflow.production > from ? "production" : "draft";
  const to = stage === "draft" ? workflow.version : workflow.production;
  if (to <= from || (stage === "draft" && !edits)) return null;
  return (
    <div className="notice info">
      <p>
        This run follows version {from}. Version {to} is {stage === "draft" ? "a draft" : "in production"}.
      </p>
      <button className="button" onClick={() => setAsking(true)}>
        Apply the new version
      </button>
      {asking && (
        <Dialog title={`Apply version ${to} to this run`} onClose={() => setAsking(false)}>
          <NewInputs run={run} workflow={workflow.id} version={to} stage={stage} close={() => setAsking(false)} />
        </Dialog>
      )}
    </div>
  );
}

function NewInputs({
  run,
  workflow,
  version,
  stage,
  close,
}: {
  run: string;
  workflow: string;
  version: number;
  stage: "draft" | "production";
  close: () => void;
}) {
  const latest = useQuery(workflowQuery(workflow, version));
  const given = useQuery({ queryKey: ["runs", run, "input"], queryFn: () => fetchFields(run, "input") });
  if (!latest.data || !given.data) return <Awaiting query={latest.data ? given : latest} />;
  const added = (latest.data.document.inputs ?? []).filter(({ name }) => !(name in given.data.input));
  const apply = async (input: Values) => {
    await command(run, { type: "upgrade", stage, input });
    toast("The new version takes over once no step is being called.");
    close();
  };
  return (
    <InputForm schema={schemaOfFields(added)} verb="Apply" send={apply}>
      <p>Steps that have not changed keep their results. The others run again, and a new write needs its approval.</p>
    </InputForm>
  );
}
