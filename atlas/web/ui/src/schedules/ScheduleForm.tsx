/** Creates or edits a schedule. */

import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useState } from "react";

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, everything, reply } from "../api/client";
import type { Schedule } from "../api/types";
import { Field, Form, TextField } from "../design/Form";
import { toast } from "../design/Toast";
import { ZoneSelect } from "../design/ZoneSelect";
import { useStores } from "../stores/queries";
import { StoreSelect } from "../stores/StoreSelect";
import { REPEATS, requestOf, type Timing, timingOf } from "./timing";

const WorkflowInputs = lazy(() => import("./WorkflowInputs"));

const REMINDER = "reminder";
const AUDIT = "catalog.audit";
const CATCH_UP: Record<NonNullable<Schedule["catch_up"]>, string> = {
  once: "Catch up once",
  all: "Catch up on each missed time, up to 10",
  skip: "Skip what was missed",
};

export function ScheduleForm({ schedule, close }: { schedule?: Schedule; close: () => void }) {
  const before = timingOf(schedule);
  const [work, setWork] = useState(schedule && !schedule.reminder ? "" : REMINDER);
  const [input, setInput] = useState(schedule?.input ?? {});
  const workflow = schedule ? schedule.workflow : ![REMINDER, AUDIT].includes(work) && work;
  const mayRun = useHasRole("editor");
  const stores = useStores().data;

  const save = async (text: (name: string) => string) => {
    const when = requestOf({
      repeat: text("repeat"),
      date: text("date"),
      time: text("time"),
      cron: text("cron"),
      time_zone: text("time_zone"),
    });
    const body = {
      // The form has no seconds, so sending an untouched time would move it.
      ...(JSON.stringify(when) !== JSON.stringify(requestOf(before)) && when),
      ...(work === REMINDER ? { reminder: text("reminder") } : stores && { store: text("store") || null }),
      ...(work && work !== REMINDER && (work === AUDIT ? { capability: work } : { workflow: work })),
      ...(workflow && { input }),
      catch_up: text("catch_up") as Schedule["catch_up"],
    };
    const saved = await reply(
      schedule
        ? api.PATCH("/api/v1/schedules/{id}/", { params: { path: { id: schedule.id } }, body })
        : api.POST("/api/v1/schedules/", { body }),
    );
    await refresh("schedules");
    toast(`Saved. ${saved.when}.`);
    close();
  };

  return (
    <Form verb="Save" send={save}>
      {schedule && !schedule.mine && (
        <p className="notice info">Saving makes this schedule yours: it will run with your rights, in your thread.</p>
      )}
      {!schedule && mayRun && <WorkField work={work} setWork={(next) => (setWork(next), setInput({}))} />}
      {work === REMINDER ? (
        <TextField label="Remind me to" name="reminder" maxLength={2000} defaultValue={schedule?.reminder} />
      ) : (
        stores && (
          <Field label="Store">
            {(id) => (
              <StoreSelect
                id={id}
                name="store"
                none="None chosen"
                required={work === AUDIT && stores.length > 0}
                defaultValue={schedule?.store ?? ""}
              />
            )}
          </Field>
        )
      )}
      <Suspense>
        {workflow && <WorkflowInputs key={workflow} workflow={workflow} value={input} onChange={setInput} />}
      </Suspense>
      <TimingFields before={before} />
      <Field label="If Atlas is down at the time">
        {(id) => (
          <select id={id} name="catch_up" defaultValue={schedule?.catch_up}>
            <Options labels={CATCH_UP} />
          </select>
        )}
      </Field>
    </Form>
  );
}

function WorkField({ work, setWork }: { work: string; setWork: (work: string) => void }) {
  const workflows = useQuery({
    queryKey: ["workflows"],
    queryFn: () => everything((query) => api.GET("/api/v1/workflows/", { params: { query } })),
  });
  const saved = Object.fromEntries(workflows.data?.map(({ id, name }) => [id, `Workflow: ${name}`]) ?? []);
  return (
    <Field label="What">
      {(id) => (
        <select id={id} value={work} onChange={(event) => setWork(event.target.value)}>
          <Options labels={{ [REMINDER]: "A reminder", [AUDIT]: "Audit a store", ...saved }} />
        </select>
      )}
    </Field>
  );
}

function TimingFields({ before }: { before: Timing }) {
  const [repeat, setRepeat] = useState(before.repeat);
  return (
    <>
      <Field label="Repeat">
        {(id) => (
          <select id={id} name="repeat" value={repeat} onChange={(event) => setRepeat(event.target.value)}>
            <Options labels={REPEATS} />
          </select>
        )}
      </Field>
      {repeat === "cron" ? (
        <TextField
          label="Cron expression"
          hint="Minute, hour, day of month, month and day of week, such as 0 9 * * MON,THU."
          name="cron"
          defaultValue={before.cron}
        />
      ) : (
        <div className="date-and-time">
          {repeat === "once" && <TextField label="Date" name="date" type="date" defaultValue={before.date} />}
          <TextField label="Time" name="time" type="time" defaultValue={before.time} />
        </div>
      )}
      <Field label="Time zone">{(id) => <ZoneSelect id={id} name="time_zone" zone={before.time_zone} />}</Field>
    </>
  );
}

function Options({ labels }: { labels: Record<string, string> }) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
