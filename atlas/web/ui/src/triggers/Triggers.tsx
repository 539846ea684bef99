/** What starts one workflow: its triggers, and its schedules. */

import "./triggers.css";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, everything, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { Confirm } from "../design/Confirm";
import { Form } from "../design/Form";
import { Awaiting, Problem } from "../design/Problem";
import { ActivationForm } from "../playbooks/ActivationForm";
import { POLL_MS } from "../runs/queries";
import { Opener } from "../settings/Section";
import { useStore } from "../stores/queries";
import { Firings } from "./Firings";
import { Secret, TriggerForm } from "./TriggerForm";

export function Triggers({ workflow }: { workflow: string }) {
  const isEditor = useHasRole("editor");
  const triggers = useQuery({
    queryKey: ["triggers", { workflow }],
    queryFn: () => everything((page) => api.GET("/api/v1/triggers/", { params: { query: { ...page, workflow } } })),
    refetchInterval: POLL_MS,
  });
  return (
    <div className="triggers stack">
      <div className="row">
        <p className="quiet grow">A trigger starts this workflow with the rights of whoever added it.</p>
        {isEditor && <Opener label="Add trigger">{(close) => <TriggerForm {...{ workflow, close }} />}</Opener>}
      </div>
      {triggers.data ? (
        <ul className="stack" aria-label="Triggers">
          {triggers.data.map((trigger) => (
            <Row key={trigger.id} trigger={trigger} isEditor={isEditor} />
          ))}
        </ul>
      ) : (
        <Awaiting query={triggers} />
      )}
      <Schedules workflow={workflow} />
      <div className="trigger">
        <ActivationForm id={workflow} />
      </div>
    </div>
  );
}

function Row({ trigger, isEditor }: { trigger: Schemas["Trigger"]; isEditor: boolean }) {
  const { id, title, workflow, mine, paused, url, when } = trigger;
  const params = { path: { id } };
  const store = useStore(trigger.store);
  const toggle = useMutation({
    mutationFn: () => reply(api.PATCH("/api/v1/triggers/{id}/", { params, body: { paused: !paused } })),
    onSettled: () => refresh("triggers"),
  });
  const remove = () => reply(api.DELETE("/api/v1/triggers/{id}/", { params })).then(() => refresh("triggers"));
  const verb = paused ? "Resume" : "Pause";
  const name = `“${title}”`;
  return (
    <li className="trigger stack">
      <div>
        <p>
          <b>{title}</b> {store && <span className="quiet">· {store.name}</span>}{" "}
          {paused && <span className="badge medium">Paused</span>}
        </p>
        {url && <p className="quiet small">{url}</p>}
        {when && (
          <p className="small">
            Only if <code>{when}</code>
          </p>
        )}
      </div>
      {trigger.pause_reason && <p className="notice medium">{trigger.pause_reason}</p>}
      <div className="row">
        <Opener label="History" title={`History of ${name}`}>
          {() => <Firings trigger={id} />}
        </Opener>
        {isEditor && (
          <button
            className="button"
            aria-label={`${verb} ${name}`}
            aria-busy={toggle.isPending}
            onClick={() => toggle.isPending || toggle.mutate()}
          >
            {verb}
          </button>
        )}
        {isEditor && mine && (
          <Opener label="Edit" title={`Edit ${name}`}>
            {(close) => <TriggerForm {...{ workflow, trigger, close }} />}
          </Opener>
        )}
        {isEditor && mine && url && <Opener label="New secret">{() => <NewSecret id={id} url={url} />}</Opener>}
        {(isEditor || mine) && (
          <Confirm verb="Delete" what={name} consequence="Its history goes too. Its runs are kept." act={remove} />
        )}
      </div>
      <Problem error={toggle.error} />
    </li>
  );
}

function NewSecret({ id, url }: { id: string; url: string }) {
  const [secret, setSecret] = useState<string | null>(null);
  const replace = async () =>
    setSecret((await reply(api.POST("/api/v1/triggers/{id}/secret/", { params: { path: { id } } }))).secret);
  if (secret) return <Secret {...{ url, secret }} />;
  return (
    <Form verb="Replace the secret" danger send={replace}>
      <p>The present secret stops working at once.</p>
    </Form>
  );
}

function Schedules({ workflow }: { workflow: string }) {
  const schedules = useQuery({
    queryKey: ["schedules", "unended"],
    queryFn: () =>
      everything((page) => api.GET("/api/v1/schedules/", { params: { query: { ...page, ended: false } } })),
  });
  if (!schedules.data) return <Awaiting query={schedules} />;
  const own = schedules.data.filter((each) => each.workflow === workflow);
  return (
    <div className="trigger stack">
      {own.map(({ id, when, paused }) => (
        <p key={id}>
          {when} {paused && <span className="badge medium">Paused</span>}
        </p>
      ))}
      <p>
        <Link href="/schedules">{own.length ? "Change its schedules" : "Run it on a schedule"}</Link>
      </p>
    </div>
  );
}
