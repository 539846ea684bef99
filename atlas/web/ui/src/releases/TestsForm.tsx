/** Edits a list of contract tests. */

import { useQuery } from "@tanstack/react-query";

import { api, reply } from "../api/client";
import { Awaiting } from "../design/Problem";
import { useStores } from "../stores/queries";
import { Items } from "../workflows/fields/Collections";
import { FormContext } from "../workflows/fields/context";
import type { Schema } from "../workflows/fields/schemas";
import type { Fault } from "../workflows/queries";
import type { Release } from "./queries";

export interface Test {
  store?: string | null;
  expect?: { rows?: unknown[] | null };
}

interface Props {
  kind: Release["kind"];
  tests: Test[];
  onChange: (tests: Test[], field: string) => void;
  /** Of a test's `input`, if that is known. */
  input?: Schema;
  faults?: Fault[];
}

export function TestsForm({ kind, tests, onChange, input, faults = [] }: Props) {
  const schemas = useQuery({
    queryKey: ["test schemas"],
    queryFn: () => reply(api.GET("/api/v1/releases/test-schemas/")),
    staleTime: Infinity,
  });
  const stores = useStores().data ?? [];
  if (!schemas.data) return <Awaiting query={schemas} />;
  const { $defs, properties = {}, ...schema } = schemas.data[kind] as Schema;
  const named = ["sample", ...stores.map(({ name }) => name), ...tests.flatMap(({ store }) => store || [])];
  const store = { type: "string", enum: [...new Set(named)], description: "“sample” is a sample store, as it came." };
  const { name, answers, expect, ...given } = properties;
  const ordered = { name: name!, ...given, store, ...(input && { input }), answers: answers!, expect: expect! };
  // Whoever removes the last expected row no longer minds the rows. An empty list would expect that there are none.
  const loosened = (test: Test, place: number) =>
    test.expect?.rows?.length === 0 && tests[place]?.expect?.rows?.length
      ? { ...test, expect: { ...test.expect, rows: null } }
      : test;
  const change = (next: unknown, field: string) => {
    const edited = next as Test[];
    const isOneEdit = edited.length === tests.length && edited.filter((test, at) => test !== tests[at]).length === 1;
    onChange(isOneEdit ? edited.map(loosened) : edited, field);
  };
  return (
    <FormContext value={{ defs: $defs, faults }}>
      <p className="quiet small">
        Each test is a staging run, which changes nothing. All must pass before a promotion.
      </p>
      <Items schema={{ ...schema, properties: ordered }} label="Tests" value={tests} onChange={change} path="tests" />
    </FormContext>
  );
}
