/** The workspace's missions, newest first. */

import "./missions.css";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";

import { api, nextCursor, reply } from "../api/client";
import type { Card } from "../api/types";
import { moment } from "../design/format";
import { More } from "../design/More";
import { Awaiting } from "../design/Problem";
import { POLL_MS, useLiveCard, useLook } from "../runs/queries";
import { progressOf } from "../runs/RunCard";
import { StateIcon } from "../runs/StateIcon";
import { Page } from "../shell/Page";
import { useStore } from "../stores/queries";

export function MissionsPage() {
  const missions = useInfiniteQuery({
    queryKey: ["missions"],
    queryFn: ({ pageParam: cursor }) =>
      reply(
        api.GET("/api/v1/runs/", { params: { query: { missions: true, top_level: true, page_size: 25, cursor } } }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: nextCursor,
    refetchInterval: POLL_MS,
  });
  const runs = missions.data?.pages.flatMap(({ results }) => results);
  return (
    <Page title="Missions">
      {!runs ? (
        <Awaiting query={missions} />
      ) : runs.length ? (
        <ul className="missions panel" aria-label="Missions">
          {runs.map(({ id, card }) => (
            <Mission key={id} listed={card} />
          ))}
        </ul>
      ) : (
        <div className="no-missions panel stack">
          <h2>No missions yet</h2>
          <p className="quiet">A mission is work that goes on while you are away, such as an audit of your store.</p>
          <Link className="button primary" href="/">
            Ask for an audit
          </Link>
        </div>
      )}
      <More query={missions}>Show older missions</More>
    </Page>
  );
}

function Mission({ listed }: { listed: Card }) {
  const card = useLiveCard(listed);
  const store = useStore(card.store);
  const look = useLook(card);
  return (
    <li>
      <Link href={`/missions/${card.id}`}>
        <StateIcon look={look} />
        <span className="grow">
          <span>
            <b>{card.title}</b> {store && <span className="quiet">· {store.name}</span>}
          </span>
          <span className="quiet small clipped">
            {[moment(card.created_at), card.reason ?? progressOf(card)].filter(Boolean).join(" · ")}
          </span>
        </span>
        <span className={`badge ${look.tone}`}>{look.label}</span>
      </Link>
    </li>
  );
}
