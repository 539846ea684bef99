/** A form for a workflow's inputs. */

import { type ReactNode, useState } from "react";

import { Form } from "../../design/Form";
import { Properties } from "../fields/Collections";
import type { Schema, Values } from "../fields/schemas";

interface Props {
  schema: Schema;
  verb: string;
  send: (input: Values, text: (name: string) => string) => Promise<unknown>;
  above?: ReactNode;
  children?: ReactNode;
}

const UNTOUCHED: Record<string, unknown> = { boolean: false, array: [], object: {} };

export function InputForm({ schema, verb, send, above, children }: Props) {
  // An unticked box is a no, and a list with no items is a list.
  const [input, setInput] = useState<Values>(() =>
    Object.fromEntries(schema.required?.map((name) => [name, UNTOUCHED[schema.properties?.[name]?.type ?? ""]]) ?? []),
  );
  return (
    <Form verb={verb} send={(text) => send(input, text)}>
      {above}
      <Properties schema={schema} value={input} onChange={(next) => setInput(next as Values)} path="" />
      {children}
    </Form>
  );
}
