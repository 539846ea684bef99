/** What Atlas can do for this person, searched in their own words. */

import "./abilities.css";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";

import { useHasRole } from "../account/me";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { useDraft } from "../composer/draft";
import { More } from "../design/More";
import { Awaiting } from "../design/Problem";
import { Search } from "../design/Search";
import { ActivationForm } from "../playbooks/ActivationForm";
import { OnSeveral } from "../rollouts/OnSeveral";
import { Opener } from "../settings/Section";
import { Page } from "../shell/Page";
import { send } from "../thread/outbox";

type Ability = Schemas["Capability"];

const STATES: Record<Ability["state"], { label: string; tone: string }> = {
  available: { label: "Not installed", tone: "low" },
  installed: { label: "Needs a connection", tone: "medium" },
  connected: { label: "Not for your role", tone: "low" },
  authorised: { label: "Switched off", tone: "low" },
  active: { label: "Ready", tone: "good" },
};

export function AbilitiesPage() {
  const [q, setQ] = useState("");
  const page_size = q ? 6 : 50;
  const search = useInfiniteQuery({
    queryKey: ["abilities", q],
    queryFn: ({ pageParam: offset }) =>
      reply(api.GET("/api/v1/capabilities/", { params: { query: { q, offered: true, page_size, offset } } })),
    initialPageParam: 0,
    getNextPageParam: ({ next }, _, offset) => (next ? offset + page_size : undefined),
    placeholderData: keepPreviousData,
  });
  const found = search.data?.pages.flatMap(({ results }) => results);
  const notice = search.data?.pages[0]?.notice;
  return (
    <Page title="What Atlas can do">
      <Search name="Search what Atlas can do" onSearch={setQ} />
      <div role="status">{notice && <p className="notice medium">{notice}</p>}</div>
      {!found ? (
        <Awaiting query={search} />
      ) : found.length ? (
        <ul className="abilities panel" aria-label="Abilities">
          {found.map((ability) => (
            <Row key={ability.id} ability={ability} />
          ))}
        </ul>
      ) : (
        <p className="quiet">Nothing that Atlas can do matches that. Try other words.</p>
      )}
      <More query={search}>Show more</More>
    </Page>
  );
}

function Row({ ability }: { ability: Ability }) {
  const { id, kind, name, description, state, reason } = ability;
  const [, navigate] = useLocation();
  const isSet = useHasRole("editor") && (kind === "playbook" || kind === "workflow");
  const start = () => {
    send({ text: name, choice: id, files: [], store: useDraft.getState().store });
    navigate("/");
  };
  return (
    <li>
      <div className="grow">
        <p className="row">
          <b>{name}</b> <span className={`badge ${STATES[state].tone}`}>{STATES[state].label}</span>
          {kind === "workflow" && <span className="quiet small">Saved workflow</span>}
        </p>
        <p className="quiet small">{description}</p>
        {reason && <p className="small">{reason}</p>}
      </div>
      {isSet && (
        <Opener label="Set up" title={`Set up ${name}`}>
          {(close) => <ActivationForm id={id} done={close} />}
        </Opener>
      )}
      {state === "active" && <OnSeveral ability={ability} />}
      {state === "active" && (
        <button className="button" aria-label={`Start ${name}`} onClick={start}>
          Start
        </button>
      )}
    </li>
  );
}
