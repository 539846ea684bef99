/** What became of each event that a trigger heard, latest first. */

import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";

import { api, nextCursor, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { moment } from "../design/format";
import { More } from "../design/More";
import { Awaiting } from "../design/Problem";
import { POLL_MS } from "../runs/queries";
import { type Look, lookOf } from "../runs/states";

const OUTCOMES: Record<Schemas["Firing"]["outcome"], Pick<Look, "label" | "tone">> = {
  started: { label: "Started", tone: "neutral" },
  filtered: { label: "Filtered out", tone: "neutral" },
  stopped: { label: "Stopped", tone: "medium" },
  refused: { label: "Did not start", tone: "critical" },
};

export function Firings({ trigger }: { trigger: string }) {
  const path = { trigger_id: trigger };
  const query = useInfiniteQuery({
    queryKey: ["triggers", trigger],
    queryFn: ({ pageParam: cursor }) =>
      reply(api.GET("/api/v1/triggers/{trigger_id}/firings/", { params: { path, query: { cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: nextCursor,
    refetchInterval: POLL_MS,
  });
  const firings = query.data?.pages.flatMap(({ results }) => results);
  if (!firings) return <Awaiting query={query} />;
  if (!firings.length) return <p className="quiet">It has heard nothing in the last 7 days.</p>;
  return (
    <>
      <ul className="stack small" aria-label="Firings">
        {firings.map(({ id, at, outcome, reason, run }) => {
          const look = run ? lookOf(run) : OUTCOMES[outcome];
          return (
            <li key={id}>
              {run ? <Link href={`/missions/${run.id}`}>{moment(at)}</Link> : moment(at)}{" "}
              <span className={`badge ${look.tone}`}>{look.label}</span> {reason}
            </li>
          );
        })}
      </ul>
      <More query={query}>Show earlier events</More>
    </>
  );
}
