/** The card of a run that the person has taken over. It belongs to another thread, so it is polled. */

import { useQuery } from "@tanstack/react-query";

import { api, reply } from "../api/client";
import { POLL_MS } from "../runs/queries";
import { RunCard } from "../runs/RunCard";
import { hasEnded } from "../runs/states";
import { useJournal } from "./journal";

/** `id` is that of whatever a notice is about, which need not be a run, or theirs. */
export function TakenOver({ id }: { id: string }) {
  const thread = useJournal((journal) => journal.thread);
  const { data: run } = useQuery({
    queryKey: ["runs", id, "mine"],
    queryFn: async () =>
      (await reply(api.GET("/api/v1/runs/", { params: { query: { id, mine: true } } }))).results[0] ?? null,
    refetchInterval: ({ state: { data } }) => !!data && !hasEnded(data.card) && POLL_MS,
  });
  return run && run.thread !== thread && <RunCard card={run.card} mayControl />;
}
