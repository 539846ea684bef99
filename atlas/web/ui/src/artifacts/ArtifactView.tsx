/** Draws an artifact by its kind. */

import "./artifacts.css";

import { Download, FileText } from "lucide-react";
import type { ReactNode } from "react";

import { ApiError } from "../api/client";
import type { Artifact, Report, Schemas } from "../api/types";
import { DocumentCard, RevisedDocument } from "../canvases/DocumentCard";
import { bytes } from "../design/format";
import { Awaiting } from "../design/Problem";
import { ReportView } from "../report/ReportView";
import { WorkflowCard } from "../thread/WorkflowCard";
import { Chart } from "./Chart";
import { Downloads } from "./Downloads";
import { downloadUrl, useArtifact } from "./queries";
import { Table } from "./Table";

/** `current` is false for a version that a later one has replaced. */
const VIEWS: Record<Artifact["kind"], (artifact: Artifact, current: boolean) => ReactNode> = {
  report: (artifact, current) => <ReportView artifact={artifact} report={artifact.data as Report} current={current} />,
  table: (artifact) => (
    <Framed artifact={artifact}>
      <Table title={artifact.title} table={artifact.data as Schemas["TableData"]} pageSize={10} />
    </Framed>
  ),
  chart: (artifact) => (
    <Framed artifact={artifact}>
      <Chart chart={artifact.data as Schemas["ChartData"]} />
    </Framed>
  ),
  note: (artifact) => (
    <Framed artifact={artifact}>
      <p className="artifact-note" dir="auto">
        {(artifact.data as Schemas["NoteData"]).text}
      </p>
      {artifact.sources.map((source) => (
        <RevisedDocument key={source.id} source={source} />
      ))}
    </Framed>
  ),
  document: (artifact) => (
    <Framed artifact={artifact}>
      <DocumentCard artifact={artifact} />
    </Framed>
  ),
  workflow: (artifact) => <WorkflowCard title={artifact.title} shown={artifact.data as Schemas["WorkflowData"]} />,
  file: (artifact) => <File artifact={artifact} file={artifact.data as Schemas["FileData"]} />,
};

export function ArtifactView({ artifact, current = true }: { artifact: Schemas["ArtifactRef"]; current?: boolean }) {
  const query = useArtifact(artifact);
  if (query.error instanceof ApiError && query.error.status === 404) {
    return <p className="quiet">This is no longer available: it or its store was deleted, or is not among yours.</p>;
  }
  return query.data ? VIEWS[query.data.kind](query.data, current) : <Awaiting query={query} />;
}

function File({ artifact, file }: { artifact: Artifact; file: Schemas["FileData"] }) {
  return (
    <article className="artifact file panel row" aria-label={artifact.title}>
      <FileText />
      <div>
        <h2>{artifact.title}</h2>
        <p className="quiet small">
          {file.filename !== artifact.title && `${file.filename} · `}
          {bytes(file.size)}
        </p>
      </div>
      <a className="button primary" href={downloadUrl(artifact)} aria-label={`Download ${artifact.title}`} download>
        <Download /> Download
      </a>
    </article>
  );
}

function Framed({ artifact, children }: { artifact: Artifact; children: ReactNode }) {
  return (
    <article className="artifact panel stack" aria-label={artifact.title}>
      <header className="row">
        <h2 className="grow">{artifact.title}</h2>
        <Downloads artifact={artifact} formats={artifact.formats} />
      </header>
      {children}
    </article>
  );
}
