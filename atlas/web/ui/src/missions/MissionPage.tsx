/** One mission: its progress, its steps and what it delivered. */

import "./missions.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { Link } from "wouter";

import { useHasRole } from "../account/me";
import { Conclusion } from "../agent/Conclusion";
import { cache } from "../api/cache";
import { isRefusal } from "../api/client";
import type { Schemas } from "../api/types";
import { ArtifactView } from "../artifacts/ArtifactView";
import { fetchArtifact } from "../artifacts/queries";
import { Superseded } from "../artifacts/Superseded";
import { Fold } from "../design/Fold";
import { moment } from "../design/format";
import { Awaiting } from "../design/Problem";
import { Rehearsals } from "../releases/Rehearsals";
import { POLL_MS, useLiveCard, useRun } from "../runs/queries";
import { RunCard } from "../runs/RunCard";
import { Page } from "../shell/Page";
import { useJournal } from "../thread/journal";
import { TakeOver } from "./TakeOver";

export function MissionPage({ id }: { id: string }) {
  const run = useRun(id, POLL_MS);
  const back = (
    <Link className="button plain back" href="/missions">
      <ArrowLeft /> All missions
    </Link>
  );
  return (
    <Page title="Mission" above={back}>
      {run.data && !isRefusal(run.error) ? <Mission run={run.data} linksCanvas /> : <Awaiting query={run} />}
    </Page>
  );
}

/** `beside` is the id of an approval that the page already shows. */
export function Mission({ run, beside, linksCanvas }: { run: Schemas["Run"]; beside?: string; linksCanvas?: boolean }) {
  const own = useJournal(({ thread }) => thread === run.thread);
  const mayControl = useHasRole("editor") || own;
  return (
    <>
      <p className="quiet small dates">
        Started {moment(run.created_at)}
        {run.ended_at && ` · Ended ${moment(run.ended_at)}`}
        {run.card.parent && (
          <>
            {" · "}
            <Link href={`/missions/${run.card.parent}`}>Part of a larger mission</Link>
          </>
        )}
        {linksCanvas && (
          <>
            {" · "}
            <Link href={`/missions/${run.id}/canvas`}>View on the canvas</Link>
          </>
        )}
      </p>
      <TakeOver run={run} />
      <RunCard card={useLiveCard(run.card)} mayControl={mayControl} alone beside={beside} />
      {run.staging && <Rehearsals run={run} />}
      <Conclusion run={run} />
      {run.artifacts.map((id) => (
        <Latest key={id} id={id} revision={run.card.revision} />
      ))}
    </>
  );
}

/** Any change of the run may have brought a new version. */
function Latest({ id, revision }: { id: string; revision: number }) {
  const latest = useQuery({
    queryKey: ["latest", id, revision],
    queryFn: async () => {
      const artifact = await fetchArtifact(id);
      cache.setQueryData(["artifact", id, artifact.version], artifact);
      return { id, version: artifact.version, title: artifact.title };
    },
    staleTime: Infinity,
    placeholderData: keepPreviousData,
  });
  if (!latest.data) return <Awaiting query={latest} />;
  const { version, title } = latest.data;
  return (
    <>
      <ArtifactView artifact={latest.data} />
      {version > 1 && (
        <Fold summary="Earlier versions">
          {Array.from({ length: version - 1 }, (_, back) => version - 1 - back).map((earlier) => (
            <Superseded key={earlier} id={id} version={earlier} title={title} />
          ))}
        </Fold>
      )}
    </>
  );
}
