/** When a message starts a playbook or a workflow, and examples of such a message. */

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { useHasRole } from "../account/me";
import { cache } from "../api/cache";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { Field, Form } from "../design/Form";
import { counted } from "../design/format";
import { Awaiting } from "../design/Problem";

type Level = Schemas["Playbook"]["activation"];

const LEVELS: Record<Level, [name: string, meaning: string]> = {
  on_request: ["On request", "It starts only when a message names it."],
  suggested: ["Suggested", "It is also offered when a message seems to ask for it."],
  automatic: ["Automatic", "A message in the words of an example starts it. Its changes still need their approvals."],
};

export function ActivationForm({ id, done }: { id: string; done?: () => void }) {
  const mayEdit = useHasRole("editor");
  const [queryKey, params] = [["playbooks", id], { path: { id } }];
  const query = useQuery({ queryKey, queryFn: () => reply(api.GET("/api/v1/playbooks/{id}/", { params })), gcTime: 0 });
  const [chosen, choose] = useState<Level>();
  if (!query.data) return <Awaiting query={query} />;
  const { activation, phrases } = query.data;
  const level = chosen ?? activation;
  if (!mayEdit) return <p className="quiet">{LEVELS[activation].join(". ")}</p>;

  const save = async (text: (name: string) => string) => {
    const lines = text("phrases").split("\n");
    const body = { activation: level, phrases: lines.filter((line) => line.trim()) };
    cache.setQueryData(queryKey, await reply(api.PATCH("/api/v1/playbooks/{id}/", { params, body })));
    done?.();
  };
  return (
    <Form verb="Apply" send={save}>
      <Field label="When a message starts it" hint={LEVELS[level][1]}>
        {(id) => (
          <select id={id} value={level} onChange={({ target }) => choose(target.value as Level)}>
            {Object.entries(LEVELS).map(([value, [label]]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label="Example messages" hint="One on each line, up to 20, such as “what is running low”.">
        {(id) => <textarea id={id} name="phrases" rows={3} defaultValue={phrases.join("\n")} />}
      </Field>
      <p className="quiet small" role="status">
        In effect: {LEVELS[activation][0].toLowerCase()}, with {counted(phrases.length, "example")}.
      </p>
    </Form>
  );
}
