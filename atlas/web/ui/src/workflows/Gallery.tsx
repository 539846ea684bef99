/** The workflows that come with Atlas. Using one saves a copy, which the workspace can edit. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { counted } from "../design/format";
import { Awaiting, Problem } from "../design/Problem";

export function Gallery() {
  const templates = useQuery({
    queryKey: ["workflow templates"],
    queryFn: async () => (await reply(api.GET("/api/v1/workflows/templates/"))).results,
    staleTime: Infinity,
  });
  return (
    <section className="stack" aria-label="Templates">
      <h2>Templates</h2>
      {templates.data ? (
        <ul className="workflow-rows panel">
          {templates.data.map((template) => (
            <Template key={template.id} template={template} />
          ))}
        </ul>
      ) : (
        <Awaiting query={templates} />
      )}
    </section>
  );
}

function Template({ template: { id, name, description, steps, tests } }: { template: Schemas["WorkflowTemplate"] }) {
  const use = useMutation({
    mutationFn: () => reply(api.POST("/api/v1/workflows/templates/", { body: { template: id } })),
    onSuccess: (saved) => (void refresh("workflows", "all"), navigate(`/workflows/${saved.id}`)),
  });
  return (
    <li>
      <div className="grow">
        <b>{name}</b>
        <p className="small">{description}</p>
        <p className="quiet small">{[...steps, counted(tests.length, "test")].join(" · ")}</p>
        <Problem error={use.error} />
      </div>
      {useHasRole("editor") && (
        <button
          className="button"
          aria-label={`Use this template: ${name}`}
          aria-busy={use.isPending}
          onClick={() => use.isPending || use.mutate()}
        >
          Use this template
        </button>
      )}
    </li>
  );
}
