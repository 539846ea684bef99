/** How one store of a rollout stands, and whether any of them can still move. */

import { queryOptions } from "@tanstack/react-query";
import { CalendarClock } from "lucide-react";

import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { APPROVAL_STATES } from "../approvals/states";
import { hasEnded, type Look, lookOf, STATES } from "../runs/states";

export type StoreRow = Schemas["StoreRow"];

export const storesOf = (id: string) =>
  queryOptions({
    queryKey: ["runs", id, "stores"],
    queryFn: async () => (await reply(api.GET("/api/v1/runs/{id}/stores/", { params: { path: { id } } }))).results,
  });

export const hasChangeInForce = ({ run, changes = [] }: StoreRow) =>
  !!run && !hasEnded(run) && changes.some(({ phase }) => phase === "lasting");

export const undoIsOpen = ({ undo }: StoreRow) => !!undo && !hasEnded(undo);

export const isOpen = (row: StoreRow) => undoIsOpen(row) || (row.run ? !hasEnded(row.run) : !row.error);

export function lookOfStore(row: StoreRow): Look {
  const { run, undo, error, undoable, changes = [] } = row;
  const last = changes.at(-1);
  if (!run) return error ? { ...STATES.failed, label: "Not started" } : STATES.queued;
  if (undo && undoIsOpen(row)) return { ...lookOf(undo), label: undo.approval ? "Undo needs approval" : "Undoing" };
  if (!undoable && changes.some(({ undone }) => undone)) return { ...STATES.skipped, label: "Undone" };
  if (run.state === "cancelled" && (last?.state === "rejected" || last?.state === "expired")) {
    return APPROVAL_STATES[last.state];
  }
  if (run.state === "running" && last?.ends_at && last.state === "approved" && !run.active.length) {
    return { label: last.phase === "lasting" ? "In force" : "Scheduled", tone: "info", Icon: CalendarClock };
  }
  return lookOf(run);
}
