/** A workflow's versions, and its recent runs. */

import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";

import { api, everything, reply } from "../../api/client";
import { moment } from "../../design/format";
import { Awaiting } from "../../design/Problem";
import { POLL_MS } from "../../runs/queries";
import { lookOf } from "../../runs/states";
import { useStores } from "../../stores/queries";
import { exportAddress } from "../queries";

export function Versions({ id, show }: { id: string; show: (version: number) => void }) {
  const versions = useQuery({
    queryKey: ["workflows", id, "versions"],
    queryFn: () =>
      everything((query) => api.GET("/api/v1/workflows/{id}/versions/", { params: { path: { id }, query } })),
  });
  if (!versions.data) return <Awaiting query={versions} />;
  return (
    <ul className="workflow-rows" aria-label="Versions">
      {versions.data.toReversed().map(({ version, author, created_at }) => (
        <li key={version}>
          <div className="grow">
            <b>Version {version}</b>
            <p className="quiet small">{[moment(created_at), author].filter(Boolean).join(" · ")}</p>
          </div>
          <button className="button" aria-label={`View version ${version}`} onClick={() => show(version)}>
            View
          </button>
          <a className="button" href={exportAddress(id, version)} aria-label={`Export version ${version}`} download>
            Export
          </a>
        </li>
      ))}
    </ul>
  );
}

export function Runs({ id }: { id: string }) {
  const latest = useQuery({
    queryKey: ["missions", "of", id],
    queryFn: () => reply(api.GET("/api/v1/runs/", { params: { query: { workflow: id, page_size: 100 } } })),
    refetchInterval: POLL_MS,
  });
  const stores = useStores().data;
  const runs = latest.data?.results;
  if (!runs) return <Awaiting query={latest} />;
  if (!runs.length) return <p className="quiet">It has not been run yet.</p>;
  return (
    <ul className="workflow-rows" aria-label="Runs">
      {runs.map(({ id, card }) => (
        <li key={id}>
          <Link className="grow" href={`/missions/${id}/canvas`}>
            {[moment(card.created_at), stores?.find((store) => store.id === card.store)?.name]
              .filter(Boolean)
              .join(" · ")}
          </Link>
          <span className={`badge ${lookOf(card).tone}`}>{lookOf(card).label}</span>
        </li>
      ))}
    </ul>
  );
}
