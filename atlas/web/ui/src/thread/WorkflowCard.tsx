/** A workflow in the thread: a picture of its graph, which opens the canvas. */

import { lazy, Suspense } from "react";
import { Link } from "wouter";

import { useHasRole } from "../account/me";
import type { Schemas } from "../api/types";
import { Fold } from "../design/Fold";
import { useRelease } from "../releases/queries";
import { Stages } from "../releases/Stages";

const Picture = lazy(() => import("../workflows/canvas/Picture"));

export function WorkflowCard({ title, shown }: { title: string; shown: Schemas["WorkflowData"] }) {
  const { workflow, version, explanation } = shown;
  const mayMove = useHasRole("editor");
  const release = useRelease(version > 1 ? workflow : undefined).data;
  return (
    <article className="artifact panel stack" aria-label={title}>
      <header className="row">
        <h2>{title}</h2>
        <span className="badge neutral">Version {version}</span>
        <span className="grow" />
        <Link className="button" href={`/workflows/${workflow}`}>
          Open on the canvas
        </Link>
      </header>
      {release?.draft === version && <Stages release={release} mayMove={mayMove} />}
      <div className="workflow-picture">
        <Suspense>
          <Picture id={workflow} version={version} />
        </Suspense>
      </div>
      <Fold summary="In words">
        <p className="artifact-note" dir="auto">
          {explanation}
        </p>
      </Fold>
    </article>
  );
}
