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

export function InputForm({ schema, verb, send, above, seldom = [], children }: Props) {
  // An unticked box is a no, and a list with no items is a list.
  const [input, setInput] = useState<Values>(() =>
    Object.fromEntries(schema.required?.map((name) => [name, UNTOUCHED[schema.properties?.[name]?.type ?? ""]]) ?? []),
  );
  const form = { schema, value: input, onChange: (next: unknown) => setInput(next as Values), path: "" };
  const names = Object.keys(schema.properties ?? {});
  return (
    <Form verb={verb} send={(text) => send(input, text)}>
      {above}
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
      {children}
    </Form>
  );
}
