/** A form for a workflow's inputs. */

import { type ReactNode, useState } from "react";

import { Fold } from "../../design/Fold";
import { Form } from "../../design/Form";
import { Properties } from "../fields/Collections";
import { FormContext } from "../fields/context";
import type { Schema, Values } from "../fields/schemas";

interface Props {
  schema: Schema;
  verb: string;
  send: (input: Values, text: (name: string) => string) => Promise<unknown>;
  above?: ReactNode;
  /** The names of inputs to fold away. */
  seldom?: string[];
  children?: ReactNode;
}

const UNTOUCHED: Record<string, unknown> = { boolean: false, array: [], object: {} };

/** An unticked box is a no, and a list with no items is a list. */
export const untouched = (schema: Schema): Values =>
  Object.fromEntries(schema.required?.map((name) => [name, UNTOUCHED[schema.properties?.[name]?.type ?? ""]]) ?? []);

export function InputForm({ schema, verb, send, above, seldom, children }: Props) {
  const [input, setInput] = useState(() => untouched(schema));
  return (
    <Form verb={verb} send={(text) => send(input, text)}>
      {above}
      <InputFields schema={schema} seldom={seldom} value={input} onChange={setInput} />
      {children}
    </Form>
  );
}

type FieldsProps = Pick<Props, "schema" | "seldom"> & { value: Values; onChange: (value: Values) => void };

export function InputFields({ schema, seldom = [], value, onChange }: FieldsProps) {
  const form = { schema, value, onChange: (next: unknown) => onChange(next as Values), path: "" };
  const names = Object.keys(schema.properties ?? {});
  return (
    <FormContext value={{ faults: [], defs: schema.$defs }}>
      <Properties {...form} only={names.filter((name) => !seldom.includes(name))} />
      {names.some((name) => seldom.includes(name)) && (
        <Fold summary="More settings">
          <div className="stack">
            <Properties {...form} only={names.filter((name) => seldom.includes(name))} />
          </div>
        </Fold>
      )}
    </FormContext>
  );
}
