/** Reads and decides approvals. */

import { skipToken, useQuery } from "@tanstack/react-query";

import { cache, refresh } from "../api/cache";
import { api, reply } from "../api/client";
import type { Approval, DiffRow, Schemas } from "../api/types";
import type { Source } from "../changes/Ledger";
import { POLL_MS } from "../runs/queries";

const COUNT_POLL_MS = 10_000;
export const MAX_COUNTED = 99;

export const useApproval = (id?: string) =>
  useQuery({
    queryKey: ["approvals", id],
    queryFn: id ? () => reply(api.GET("/api/v1/approvals/{id}/", { params: { path: { id } } })) : skipToken,
    refetchInterval: ({ state }) => state.data?.state === "pending" && POLL_MS,
  });

/** One more than is counted, if there are that many. */
export const usePending = (enabled: boolean) =>
  useQuery({
    queryKey: ["approvals", "pending"],
    queryFn: () =>
      reply(api.GET("/api/v1/approvals/", { params: { query: { state: "pending", page_size: MAX_COUNTED + 1 } } })),
    refetchInterval: COUNT_POLL_MS,
    enabled,
  });

export interface Filter {
  q: string;
  flagged: boolean;
}

export const diffOf = ({ id, state }: Approval, filter: Filter): Source<DiffRow> => ({
  key: ["diff", id, state, filter],
  fetch: (page, signal) =>
    reply(api.GET("/api/v1/approvals/{id}/rows/", { params: { path: { id }, query: { ...filter, ...page } }, signal })),
});

export const leftAloneBy = (id: string): Source<Schemas["LeftAlone"]> => ({
  key: ["left alone", id],
  fetch: (query, signal) =>
    reply(api.GET("/api/v1/approvals/{id}/left-alone/", { params: { path: { id }, query }, signal })),
});

/** Whether it is taken or refused, the screen then shows the decision that stands. */
export async function decide({ id, run }: Pick<Approval, "id" | "run">, body: Schemas["ApprovalDecisionRequest"]) {
  try {
    const decided = await reply(api.POST("/api/v1/approvals/{id}/decision/", { params: { path: { id } }, body }));
    await cache.cancelQueries({ queryKey: ["approvals", id] });
    cache.setQueryData(["approvals", id], decided);
  } finally {
    await Promise.all([refresh("approvals"), refresh("runs", run)]);
  }
}
