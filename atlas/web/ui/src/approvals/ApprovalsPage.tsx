/** The inbox: what waits for a decision, and then what was decided. */

import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";

import { api, nextCursor, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { counted } from "../design/format";
import { More } from "../design/More";
import { Awaiting } from "../design/Problem";
import { POLL_MS } from "../runs/queries";
import { StateIcon } from "../runs/StateIcon";
import { Page } from "../shell/Page";
import { useStore } from "../stores/queries";
import { APPROVAL_STATES, standingOf } from "./states";

export function ApprovalsPage() {
  return (
    <Page title="Approvals">
      <Approvals pending />
      <Approvals pending={false} />
    </Page>
  );
}

function Approvals({ pending }: { pending: boolean }) {
  const query = useInfiniteQuery({
    queryKey: ["approvals", { pending }],
    queryFn: ({ pageParam: cursor }) =>
      reply(api.GET("/api/v1/approvals/", { params: { query: { state: pending ? "pending" : undefined, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: nextCursor,
    refetchInterval: POLL_MS,
  });
  const loaded = query.data?.pages.flatMap(({ results }) => results);
  const approvals = loaded?.filter(({ state }) => pending || state !== "pending");
  const name = pending ? "Waiting" : "History";
  if (!approvals) return pending || query.error ? <Awaiting query={query} /> : null;
  if (!approvals.length && !query.hasNextPage) return pending && <Nothing />;
  return (
    <>
      <h2>{name}</h2>
      <ul className="missions inbox panel" aria-label={name}>
        {approvals.map((approval) => (
          <Entry key={approval.id} approval={approval} />
        ))}
      </ul>
      <More query={query}>{pending ? "Show more that wait" : "Show older approvals"}</More>
    </>
  );
}

function Nothing() {
  return (
    <div className="no-missions panel stack">
      <h2>Nothing is waiting for approval</h2>
      <p className="quiet">Before Atlas changes a store, it shows every value here, before and after.</p>
    </div>
  );
}

function Entry({ approval }: { approval: Schemas["Approval"] }) {
  const { id, title, state, summary, requested_by, objection } = approval;
  const store = useStore(approval.store);
  const look = APPROVAL_STATES[state];
  return (
    <li>
      <Link href={`/approvals/${id}`}>
        <StateIcon look={look} />
        <span className="grow">
          <span>
            <b dir="auto">{title}</b> {store && <span className="quiet">· {store.name}</span>}
          </span>
          <span className="quiet small">
            {counted(summary.rows, "change")} proposed by {requested_by} · {standingOf(approval)}
          </span>
        </span>
        <span className={`badge ${objection ? "neutral elsewhere" : look.tone}`}>
          {objection ? "For a colleague" : look.label}
        </span>
      </Link>
    </li>
  );
}
