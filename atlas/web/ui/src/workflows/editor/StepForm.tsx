/** The settings of one step, from its type's schema and that of what it calls. */

import { use, useState } from "react";
import { Link } from "wouter";

import { counted } from "../../design/format";
import { Field } from "../../design/Form";
import { type Document, hasBody, type Node, referenceTo, typeOf } from "../document";
import { Properties } from "../fields/Collections";
import { type Editable, FormContext, isAt } from "../fields/context";
import { Name } from "../fields/Name";
import { isComputed, isObject, type Schema, schemaOfFields, type Values } from "../fields/schemas";
import { Faults, Value } from "../fields/Value";
import type { Place } from "../place";
import { type Fault, useCapability, useNodeTypes, useProduction } from "../queries";
import type { Editing } from "./editing";
import { Needs } from "./Needs";
import { readableAt } from "./readable";

const SELDOM = ["when", "optional", "attempts", "timeout", "budget"];
const ARGUMENTS = ["args", "input"];

interface Props {
  document: Document;
  place: Place;
  node: Node;
  faults: Fault[];
  /** Absent if it is only shown. */
  editing?: Editing;
}

export function StepForm({ document, place, node, faults, editing }: Props) {
  const type = useNodeTypes().data?.find((each) => each.type === typeOf(node));
  const schema = (type?.settings ?? {}) as Schema;
  const names = Object.keys(schema.properties ?? {});
  const seldom = SELDOM.filter((name) => names.includes(name));
  const own = names.filter(
    (name) => ![...SELDOM, ...ARGUMENTS, "title"].includes(name) && !(name === "capability" && node.steps?.length),
  );
  const calls = node.type === "workflow" ? !!node.workflow : !!node.capability;
  const shown = ["title", "needs", ...own, ...seldom, ...(calls ? ARGUMENTS : [])];
  const [startsOpen] = useState(seldom.some((name) => node[name]));
  const onChange = (next: unknown, field: string) => {
    // Another capability takes other arguments.
    const cleared = field === "capability" ? { args: {} } : field === "workflow" ? { input: {} } : {};
    editing?.revise(node, { ...(next as Node), ...cleared }, field);
  };
  const form = { schema, value: node, onChange, path: "" };
  return (
    <FormContext value={{ defs: schema.$defs, faults, readable: readableAt(document, place.scope, node.key) }}>
      {typeOf(node) !== "capability" && <p className="quiet small">{type?.description.replaceAll("`", "")}</p>}
      <Faults faults={faults.filter((fault) => !shown.some((name) => isAt(fault, name)))} named />
      {node.type === "for_each" && <Body node={node} place={place} editing={editing} />}
      <fieldset className="bench-form stack" disabled={!editing}>
        <Properties {...form} only={["title", ...own]} />
        <Needs
          node={node}
          steps={place.steps}
          faults={faults.filter((fault) => isAt(fault, "needs"))}
          editing={editing}
        />
        {calls && <Arguments key={node.capability} node={node} onChange={onChange} />}
        <details
          className="bench-more"
          open={startsOpen || faults.some((fault) => seldom.includes(fault.field)) || undefined}
        >
          <summary>More settings</summary>
          <div className="stack">
            <Field label="Key" hint={`Later steps read it as ${referenceTo(node.key)}. Renaming it changes them too.`}>
              {(id) => (
                <Name
                  id={id}
                  name={node.key}
                  objection={(key) => objectionTo(key, place.steps)}
                  onName={(key) => editing?.rename(node.key, key)}
                />
              )}
            </Field>
            <Properties {...form} only={seldom} />
          </div>
        </details>
      </fieldset>
      {editing && (
        <div className="row">
          <button className="button" onClick={() => editing.add({ ...node, position: null })}>
            Duplicate
          </button>
          <button className="button" onClick={() => editing.remove([node.key], [])}>
            Delete step
          </button>
        </div>
      )}
    </FormContext>
  );
}

function objectionTo(key: string, steps: Node[]) {
  if (!/^\w[\w.-]{0,63}$/.test(key)) return "A key has up to 64 letters, digits, dots, hyphens and underscores.";
  return steps.some((node) => node.key === key) && "Another step has that key.";
}

/** A loop that calls one capability can grow into a body, of which that call is the first step. */
function Body({ node, place, editing }: Pick<Props, "node" | "place" | "editing">) {
  const open = () => {
    const { capability, args, ...rest } = node;
    if (capability)
      editing?.revise(node, { ...rest, steps: [{ key: "call", capability, args, position: { x: 0, y: 0 } }] }, "");
    place.enter(node.key);
  };
  if (!hasBody(node) && !editing) return null;
  return (
    <button className="button" onClick={open}>
      {hasBody(node) ? `Open the loop: ${counted(node.steps?.length ?? 0, "step")}` : "Give the loop more steps"}
    </button>
  );
}

function Arguments({ node, onChange }: { node: Node; onChange: Editable["onChange"] }) {
  const workflow = node.type === "workflow" ? (node.workflow as string) : "";
  const called = useCapability(node.capability);
  const inner = useProduction(workflow);
  const around = use(FormContext);
  const [given] = useState(() => Object.keys(node.args ?? {}));
  if (called.isLoading || inner.isLoading) return <p className="quiet small">Loading…</p>;
  const path = workflow ? "input" : "args";
  const inputs = inner.data?.document.inputs;
  const schema: Schema = called.data?.input_schema ?? (inputs?.length ? schemaOfFields(inputs) : { type: "object" });
  const value: Values = isObject(node[path]) ? node[path] : {};
  const form = {
    schema,
    value,
    path,
    onChange: (next: unknown, at: string) => onChange({ ...node, [path]: next ?? {} }, at),
  };
  const all = Object.keys({ ...schema.properties, ...value });
  const names = [...new Set([...(schema.required ?? []), ...given, ...all])].filter((name) => all.includes(name));
  const gives = Object.keys((called.data?.output_schema as Schema | undefined)?.properties ?? {});
  return (
    <FormContext value={{ ...around, defs: schema.$defs, free: true }}>
      {workflow && <Link href={`/workflows/${workflow}`}>Open that workflow</Link>}
      {called.data && (
        <p className="quiet small">
          {called.data.description} {gives.length > 0 && `Its result has: ${gives.join(", ")}.`}
        </p>
      )}
      {schema.properties && !isComputed(value) ? (
        <>
          <Properties {...form} only={names} />
          <Faults faults={around.faults.filter(({ field }) => field === path)} />
        </>
      ) : (
        <Value {...form} label="Input" />
      )}
    </FormContext>
  );
}
