/** Reminders and scheduled runs: when each is next due, and how it last went. */

import "./schedules.css";

import { useInfiniteQuery, useMutation } from "@tanstack/react-query";

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, nextCursor, reply } from "../api/client";
import type { Schedule } from "../api/types";
import { Confirm } from "../design/Confirm";
import { More } from "../design/More";
import { Awaiting, Problem } from "../design/Problem";
import { POLL_MS } from "../runs/queries";
import { Opener } from "../settings/Section";
import { Page } from "../shell/Page";
import { useStore } from "../stores/queries";
import { History, Outcome } from "./History";
import { ScheduleForm } from "./ScheduleForm";

const MAX_NAME = 60;

export function SchedulesPage() {
  return (
    <Page title="Schedules">
      <div className="row">
        <p className="quiet schedule-words">Reminders are yours alone. Scheduled runs are shared, as missions are.</p>
        <Opener label="New schedule">{(close) => <ScheduleForm close={close} />}</Opener>
      </div>
      <Schedules ended={false} />
      <Schedules ended />
    </Page>
  );
}

function Schedules({ ended }: { ended: boolean }) {
  const query = useInfiniteQuery({
    queryKey: ["schedules", { ended }],
    queryFn: ({ pageParam: cursor }) =>
      reply(api.GET("/api/v1/schedules/", { params: { query: { ended, page_size: ended ? 10 : 50, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: nextCursor,
    refetchInterval: POLL_MS,
  });
  const loaded = query.data?.pages.flatMap(({ results }) => results);
  // One that fires between two pages moves down the list, and can be on both.
  const schedules = loaded && [...new Map(loaded.map((each) => [each.id, each])).values()];
  const name = ended ? "Ended" : "Upcoming";
  if (!schedules) return ended && !query.error ? null : <Awaiting query={query} />;
  if (!schedules.length) return ended ? null : <Nothing />;
  return (
    <>
      <h2>{name}</h2>
      <ul className="schedules panel" aria-label={name}>
        {schedules.map((schedule) => (
          <Row key={schedule.id} schedule={schedule} />
        ))}
      </ul>
      <More query={query}>Show more schedules</More>
    </>
  );
}

function Nothing() {
  return (
    <div className="no-schedules panel stack">
      <h2>Nothing is scheduled</h2>
      <p className="quiet">In the thread, try “remind me tomorrow at 9 to call the supplier”.</p>
    </div>
  );
}

function Row({ schedule }: { schedule: Schedule }) {
  const { id, title, mine, paused, cron, next_due, last } = schedule;
  const params = { path: { id } };
  const isEditor = useHasRole("editor");
  const store = useStore(schedule.store);
  const toggle = useMutation({
    mutationFn: () => reply(api.PATCH("/api/v1/schedules/{id}/", { params, body: { paused: !paused } })),
    onSettled: () => refresh("schedules"),
  });
  const remove = () => reply(api.DELETE("/api/v1/schedules/{id}/", { params })).then(() => refresh("schedules"));
  const name = title.length > MAX_NAME ? `${title.slice(0, MAX_NAME)}…` : title;
  const verb = paused ? "Resume" : "Pause";
  return (
    <li className="stack">
      <div className="row">
        <div className="schedule-words">
          <p>
            <b dir="auto">{title}</b> {store && <span className="quiet">· {store.name}</span>}{" "}
            {paused && <span className="badge medium">Paused</span>}
          </p>
          {next_due && <p className="small">Next: {next_due}</p>}
          {(cron || !next_due) && <p className="quiet small">{schedule.when}</p>}
          {last && (
            <p className="small">
              Last: <Outcome occurrence={last} schedule={schedule} />
            </p>
          )}
        </div>
        <div className="row">
          {last && (
            <Opener label="History" title={`History of ${name}`}>
              {() => <History schedule={schedule} />}
            </Opener>
          )}
          {(mine || isEditor) && schedule.state !== "ended" && (
            <button
              className="button"
              aria-label={`${verb} ${name}`}
              aria-busy={toggle.isPending}
              onClick={() => toggle.isPending || toggle.mutate()}
            >
              {verb}
            </button>
          )}
          {(isEditor || schedule.reminder) && (
            <Opener label="Edit" title={`Edit ${name}`}>
              {(close) => <ScheduleForm schedule={schedule} close={close} />}
            </Opener>
          )}
          {(mine || isEditor) && (
            <Confirm verb="Delete" what={name} consequence="Its history goes too. Its runs are kept." act={remove} />
          )}
        </div>
      </div>
      {schedule.pause_reason && <p className="notice medium">{schedule.pause_reason}</p>}
      <Problem error={toggle.error} />
    </li>
  );
}
