/** Reads which version is at which stage, and moves them. */

import { useMutation, useQuery } from "@tanstack/react-query";

import { cache, refresh } from "../api/cache";
import { api, everything, reply } from "../api/client";
import type { Schemas } from "../api/types";

export type Release = Schemas["Release"];
export type Summary = Schemas["ReleaseSummary"];
export type Move = "stage" | "test" | "promote" | "rollback" | "discard";

const TESTING_MS = 700;

/** Whatever shows production is fetched again once that has moved. */
function noted(release: Release) {
  const known = cache.getQueryData<Release>(["releases", release.id]);
  if (known && known.production !== release.production) {
    for (const key of [["workflows", "all"], ["rules"], ["team"]]) void refresh(...key);
  }
  if (known) void refresh("releases", release.kind);
  return release;
}

export const useRelease = (id: string | undefined) =>
  useQuery({
    queryKey: ["releases", id],
    queryFn: async () => noted(await reply(api.GET("/api/v1/releases/{id}/", { params: { path: { id: id! } } }))),
    enabled: !!id,
    refetchInterval: ({ state: { data } }) => data?.trial?.state === "testing" && TESTING_MS,
  });

export const useReleases = (kind: Release["kind"]) =>
  useQuery({
    queryKey: ["releases", kind],
    queryFn: () => everything((query) => api.GET("/api/v1/releases/", { params: { query: { ...query, kind } } })),
  });

/** The version that the person saw is named, so that a colleague's later one is never moved in its place. */
export async function move({ id, draft, production }: Release, how: Move) {
  const body = { version: (how === "rollback" ? production : draft) || undefined };
  const path = `/api/v1/releases/{id}/${how}/` as "/api/v1/releases/{id}/stage/";
  const moved = noted(await reply(api.POST(path, { params: { path: { id } }, body })));
  await cache.cancelQueries({ queryKey: ["releases", id] });
  cache.setQueryData(["releases", id], moved);
}

export const useMoving = (release: Release) =>
  useMutation({ mutationFn: (how: Move) => move(release, how), onError: () => refresh("releases", release.id) });

export async function saveDraft(
  kind: Release["kind"],
  body: { settings: object; tests?: unknown[]; removed?: boolean },
) {
  await reply(
    api.POST(kind === "rule" ? "/api/v1/releases/rules/" : "/api/v1/releases/team/", { body: body as never }),
  );
  await refresh("releases");
}
