/** The inputs that each scheduled run of a workflow is given. */

import "../workflows/workflows.css";

import { type Dispatch, type SetStateAction, useEffect } from "react";

import type { Document } from "../workflows/document";
import { schemaOfFields, type Values } from "../workflows/fields/schemas";
import { useProduction } from "../workflows/queries";
import { InputFields, untouched } from "../workflows/run/InputForm";

interface Props {
  workflow: string;
  value: Values;
  onChange: Dispatch<SetStateAction<Values>>;
}

/** What an earlier version took, and this one does not, is dropped. */
function declared(given: Values, inputs: NonNullable<Document["inputs"]>): Values {
  const kept = Object.entries(given).filter(([name]) => inputs.some((each) => each.name === name));
  return { ...untouched(schemaOfFields(inputs)), ...Object.fromEntries(kept) };
}

export default function WorkflowInputs({ workflow, value, onChange }: Props) {
  const inputs = useProduction(workflow).data?.document.inputs;
  useEffect(() => {
    if (inputs?.length) onChange((given) => declared(given, inputs));
  }, [inputs, onChange]);
  if (!inputs?.length) return null;
  return (
    <fieldset className="bench-form stack" aria-label="The workflow’s inputs">
      <b className="quiet small">Each run is given</b>
      <InputFields schema={schemaOfFields(inputs)} value={value} onChange={onChange} />
      <b className="quiet small">When it runs</b>
    </fieldset>
  );
}
