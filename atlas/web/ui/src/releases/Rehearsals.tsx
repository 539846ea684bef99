/** What a staging run would have changed. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, reply } from "../api/client";
import type { Row, Run, Schemas } from "../api/types";
import { Ledger } from "../changes/Ledger";
import { Cautions, Line } from "../changes/Line";
import { Whole } from "../changes/Values";
import { titleOf } from "../changes/words";
import { Dialog } from "../design/Dialog";
import { Fold } from "../design/Fold";
import { counted } from "../design/format";
import { Awaiting } from "../design/Problem";

type Rehearsal = Schemas["Rehearsal"];

const PAGE = 20;

const DECISIONS = {
  ask: "It would wait for an approval.",
  auto: "A rule would approve it at once.",
  none: "It would need no approval.",
  rejected: "The test rejected it.",
};

export function Rehearsals({ run: { id, card } }: { run: Run }) {
  const [offset, setOffset] = useState(0);
  const sets = useQuery({
    queryKey: ["rehearsals", id, card.revision, offset],
    queryFn: () =>
      reply(
        api.GET("/api/v1/runs/{id}/change-sets/", { params: { path: { id }, query: { offset, page_size: PAGE } } }),
      ),
    placeholderData: keepPreviousData,
  });
  if (!sets.data) return <Awaiting query={sets} />;
  const { results, count, next } = sets.data;
  return (
    <section className="stack" aria-label="What it would change">
      <div className="notice info">
        <p>This is a staging run, so it changes nothing. It has rehearsed {counted(count, "change set")}.</p>
      </div>
      {results.map((each) => (
        <Fold key={each.id} summary={`${each.title} · ${counted(each.summary.rows, "change")}`}>
          <Rows run={id} rehearsal={each} />
        </Fold>
      ))}
      {count > PAGE && (
        <button className="button" onClick={() => setOffset(next ? offset + PAGE : 0)}>
          {next ? "Show the next" : "Back to the first"}
        </button>
      )}
    </section>
  );
}

function Rows({ run, rehearsal: { id, title, summary, decision, reason } }: { run: string; rehearsal: Rehearsal }) {
  const [opened, open] = useState<Row>();
  const path = { id: run, change_set: id };
  const fetch = (query: { offset: number; page_size: number }) =>
    reply(api.GET("/api/v1/runs/{id}/change-sets/{change_set}/rows/", { params: { path, query } }));
  return (
    <div className="stack">
      <p className="quiet small">{[DECISIONS[decision], reason, ...summary.notes].join(" ")}</p>
      {summary.rows > 0 && (
        <Ledger name={title} source={{ key: ["rehearsed", id], fetch }} total={summary.rows}>
          {(row) => <Line row={row} lead={<span />} remark={<Cautions row={row} />} mood="open" onOpen={open} />}
        </Ledger>
      )}
      {opened && (
        <Dialog title={titleOf(opened)} wide onClose={() => open(undefined)}>
          <Whole row={opened} />
        </Dialog>
      )}
    </div>
  );
}
