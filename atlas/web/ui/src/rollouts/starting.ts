/** Starts the same work on each chosen store, and opens its overview. */

import { navigate } from "wouter/use-browser-location";

import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";

/** `chosen` is the value of a `StoreChooser`. */
export async function startRollout(work: Partial<Schemas["StartRequest"]>, chosen: string) {
  if (!chosen) throw new Error("Choose at least one store.");
  const thread = (await reply(api.POST("/api/v1/threads/main/"))).id;
  const body = { ...work, thread, stores: chosen.split(",") };
  const run = await reply(api.POST("/api/v1/runs/", { params: { query: { fields: "id" } }, body }));
  navigate(`/missions/${run.id}`);
}
