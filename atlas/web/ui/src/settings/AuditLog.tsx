/** Who decided what, newest first. */

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import { api, nextCursor, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { textOf } from "../changes/words";
import { capitalised, counted, moment, number } from "../design/format";
import { More } from "../design/More";
import { Awaiting } from "../design/Problem";
import { Search } from "../design/Search";
import { useStore } from "../stores/queries";
import { Row, Section } from "./Section";

export function AuditLog() {
  const [q, setQ] = useState("");
  const query = useInfiniteQuery({
    queryKey: ["audit log", q],
    queryFn: ({ pageParam: cursor }) => reply(api.GET("/api/v1/audit-log/", { params: { query: { q, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: nextCursor,
    placeholderData: keepPreviousData,
  });
  const decisions = query.data?.pages.flatMap(({ results }) => results);
  return (
    <>
      <Section
        title="Audit log"
        about="Who approved, rejected or settled what, and who changed rules, budgets or access."
      >
        <div className="settings-body row">
          <Search name="Search the audit log" onSearch={setQ} />
          <span className="quiet small" role="status">
            {decisions?.length === 0 && (q ? "Nothing matches" : "Nothing has been decided yet")}
          </span>
        </div>
        {decisions ? (
          <ul aria-label="Decisions">
            {decisions.map((decision) => (
              <Entry key={decision.id} decision={decision} />
            ))}
          </ul>
        ) : (
          <Awaiting query={query} />
        )}
      </Section>
      <More query={query}>Show older decisions</More>
    </>
  );
}

const spaced = (name: string) => name.replace(/[._]/g, " ");

function factsOf(details: { rows?: number; unticked?: number }): string {
  const { rows, unticked, ...more } = details;
  const ticked = rows && `${unticked ? `${number(rows - unticked)} of ` : ""}${counted(rows, "change")}`;
  const others = Object.entries(rows ? more : details).map(
    ([name, value]) => `${spaced(name)}: ${textOf(value) || "none"}`,
  );
  return [ticked, ...others].filter(Boolean).join(", ");
}

function Entry({ decision: { at, person, action, subject, store, details } }: { decision: Schemas["Decision"] }) {
  const { approval, run, ...more } = details as { approval?: string; run?: string; rows?: number; unticked?: number };
  const detail = [person, moment(at), useStore(store)?.name, factsOf(more)].filter(Boolean).join(" · ");
  const name = `${capitalised(spaced(action.replace(/^approval\./, "")))}: ${subject}`;
  return (
    <Row name={name} detail={detail}>
      {run && (
        <Link
          className="button"
          aria-label={`Open ${name}`}
          href={approval ? `/approvals/${approval}` : `/missions/${run}`}
        >
          Open
        </Link>
      )}
    </Row>
  );
}
