/** Reads and saves workflows, and reads what their nodes can be. */

import { queryOptions, useQuery } from "@tanstack/react-query";

import { cache, refresh } from "../api/cache";
import { api, everything, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { placedThroughout } from "./canvas/layout";
import type { Document, Saved } from "./document";

export type Fault = Schemas["WorkflowFault"];

const ABOUT = ["id", "version", "created_at"];

function savedFrom(workflow: Schemas["Workflow"]): Saved {
  const document = Object.fromEntries(Object.entries(workflow).filter(([name]) => !ABOUT.includes(name))) as Document;
  return { id: workflow.id, version: workflow.version, document: placedThroughout(document) };
}

/** With no `version`, the latest. */
export const workflowQuery = (id: string, version?: number) =>
  queryOptions({
    queryKey: ["workflows", id, version ?? "latest"],
    queryFn: async () =>
      savedFrom(await reply(api.GET("/api/v1/workflows/{id}/", { params: { path: { id }, query: { version } } }))),
    staleTime: version ? Infinity : 0,
  });

export async function saveWorkflow(document: Document, id?: string, version?: number): Promise<Saved> {
  const body = { ...document, version } as never;
  const saved = savedFrom(
    await reply(
      id
        ? api.PUT("/api/v1/workflows/{id}/", { params: { path: { id } }, body })
        : api.POST("/api/v1/workflows/", { body }),
    ),
  );
  await cache.cancelQueries(workflowQuery(saved.id));
  cache.setQueryData(workflowQuery(saved.id).queryKey, saved);
  void refresh("workflows", "all");
  void refresh("releases", saved.id);
  void refresh("workflows", saved.id, "versions");
  return saved;
}

export const exportAddress = (id: string, version: number) => `/api/v1/workflows/${id}/export/?version=${version}`;

/** The version that a schedule or another workflow starts. */
export function useProduction(id: string) {
  const version = useWorkflows().data?.find((each) => each.id === id)?.production ?? 0;
  return useQuery({ ...workflowQuery(id, version), enabled: !!version });
}

export const useWorkflows = () =>
  useQuery({
    queryKey: ["workflows", "all"],
    queryFn: async () => {
      const workflows = await everything((query) => api.GET("/api/v1/workflows/", { params: { query } }));
      return workflows.sort((one, other) => one.name.localeCompare(other.name));
    },
  });

export const useNodeTypes = () =>
  useQuery({
    queryKey: ["node types"],
    queryFn: async () => (await reply(api.GET("/api/v1/workflows/palette/"))).results,
    staleTime: Infinity,
  });

export const capabilitiesQuery = (q: string, page_size: number) =>
  queryOptions({
    queryKey: ["callable", q],
    queryFn: async () => {
      const { results } = await reply(api.GET("/api/v1/capabilities/", { params: { query: { q, page_size } } }));
      return results.filter(({ step }) => step);
    },
    staleTime: 60_000,
  });

export const useCapabilities = () => useQuery(capabilitiesQuery("", 500));

export const useCapability = (id: string | null | undefined) =>
  useQuery({
    queryKey: ["capability", id],
    queryFn: () => reply(api.GET("/api/v1/capabilities/{id}/", { params: { path: { id: id! } } })),
    enabled: !!id,
  });
