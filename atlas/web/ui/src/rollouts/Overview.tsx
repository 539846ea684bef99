/** Every store of a run on several: its state, its changes in its own currency, its approval and its undo. */

import "./rollouts.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Card } from "../api/types";
import { number } from "../design/format";
import { Awaiting } from "../design/Problem";
import { Search } from "../design/Search";
import { POLL_MS } from "../runs/queries";
import { hasEnded } from "../runs/states";
import { isOpen, lookOfStore, storesOf } from "./standing";
import { StoreLine } from "./StoreLine";

const SHOWN_IN_A_THREAD = 5;
const SHOWN_ALONE = 50;
const SEARCHED_FROM = 8;

export function Overview({ card, mayControl, alone }: { card: Card; mayControl: boolean; alone: boolean }) {
  // The stores' runs have streams of their own, so no event of the thread tells of them.
  const query = useQuery({
    ...storesOf(card.id),
    refetchInterval: ({ state: { data } }) => (alone || !hasEnded(card) || !!data?.some(isOpen)) && POLL_MS,
  });
  const [only, setOnly] = useState("");
  const [search, setSearch] = useState("");
  const [most, setMost] = useState(alone ? SHOWN_ALONE : SHOWN_IN_A_THREAD);
  if (!query.data) return <Awaiting query={query} />;

  const counts = new Map(only ? [[only, 0]] : []);
  for (const { label } of query.data.map(lookOfStore)) counts.set(label, (counts.get(label) ?? 0) + 1);
  const found = query.data.filter(
    (row) => (!only || lookOfStore(row).label === only) && row.name.toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <section className="overview" aria-label="Overview">
      <div className="row">
        {[...counts]
          .sort(([one], [other]) => one.localeCompare(other))
          .map(([label, count]) => (
            <button
              key={label}
              className="button"
              aria-pressed={only === label}
              onClick={() => setOnly(only === label ? "" : label)}
            >
              {label} <b>{number(count)}</b>
            </button>
          ))}
        {query.data.length >= SEARCHED_FROM && <Search name="Search stores" onSearch={setSearch} />}
      </div>
      <ul aria-label="Stores">
        {found.slice(0, most).map((row) => (
          <StoreLine key={row.store} row={row} rollout={card.id} mayControl={mayControl} />
        ))}
      </ul>
      {!found.length && <p className="quiet small">No store of yours is here.</p>}
      {found.length > most && (
        <button className="button" onClick={() => setMost(most + SHOWN_ALONE)}>
          Show more, of {number(found.length)}
        </button>
      )}
    </section>
  );
}
