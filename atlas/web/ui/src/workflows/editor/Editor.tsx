/** The editor: the draft on the canvas, and the side panel's tabs. */

import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";

import { useHasRole } from "../../account/me";
import { Problem } from "../../design/Problem";
import { useRelease } from "../../releases/queries";
import { Stages } from "../../releases/Stages";
import { Triggers } from "../../triggers/Triggers";
import { Bench, StepChooser } from "../Bench";
import { Canvas } from "../canvas/Canvas";
import { pathOf, type Saved } from "../document";
import { useNaming } from "../naming";
import { usePlace } from "../place";
import { workflowQuery } from "../queries";
import { Actions } from "./Actions";
import { Conflict } from "./Conflict";
import { NEW, useDraft } from "./drafts";
import { useEditing } from "./editing";
import { FaultList } from "./FaultList";
import { marksOf, useFaults } from "./faults";
import { Runs, Versions } from "./History";
import { Palette } from "./Palette";
import { DraftBar, WorkflowTests } from "./Releasing";
import { isStale, useSaving } from "./saving";
import { StepForm } from "./StepForm";
import { WorkflowForm } from "./WorkflowForm";

export function Editor({ saved }: { saved: Saved }) {
  const id = saved.id === NEW ? undefined : saved.id;
  const mayEdit = useHasRole("editor");
  const draft = useDraft(saved);
  const saving = useSaving(saved, draft);
  const [viewed, view] = useState<number>();
  const earlier = useQuery({ ...workflowQuery(saved.id, viewed ?? 1), enabled: !!viewed });
  const old = viewed ? earlier.data : undefined;
  const edits = mayEdit && !old;
  const document = old?.document ?? (mayEdit ? draft : saved).document;
  const place = usePlace(document.steps, id ? "Workflow" : "Add");
  const { node, scope } = place;
  const able = useEditing(draft, place);
  const editing = edits ? able : undefined;
  const faults = useFaults(document, id, edits);
  const marks = useMemo(() => marksOf(faults, scope), [faults, scope]);
  const faultsOf = (path: string | null) => faults.filter((fault) => fault.node === path);
  const [epoch, setEpoch] = useState(0);
  const { label } = useNaming();
  const arrange = () => (able.arrange(), setEpoch(epoch + 1));
  const restore = () => (draft.change(() => document), view(undefined));
  const release = useRelease(id).data;
  const shownVersion = (old ?? saved).version;
  const isBehind = edits && draft.base < saved.version && !saving.isPending;

  const step = (
    <>
      <StepChooser place={place} />
      {node && (
        <StepForm
          key={pathOf(scope, node.key)}
          {...{ document, place, node, editing }}
          faults={faultsOf(pathOf(scope, node.key))}
        />
      )}
    </>
  );
  const tabs = [
    editing && { name: "Add", content: <Palette follows={node && label(node)} add={editing.append} /> },
    { name: "Step", content: step },
    {
      name: "Workflow",
      content: <WorkflowForm document={document} faults={faultsOf(null)} draft={edits ? draft : undefined} />,
    },
    {
      name: "Tests",
      content: <WorkflowTests document={document} faults={faultsOf(null)} draft={edits ? draft : undefined} />,
    },
    !!id && { name: "Runs", content: <Runs id={id} /> },
    !!id && {
      name: "Versions",
      content: (
        <>
          {release && <Stages release={release} mayMove={mayEdit} />}
          <Versions id={id} show={view} />
        </>
      ),
    },
    !!id && { name: "Triggers", content: <Triggers workflow={id} /> },
    faults.length > 0 && { name: "Faults", count: faults.length, content: <FaultList faults={faults} place={place} /> },
  ];
  const notices = (
    <>
      {old && (
        <div className="notice info">
          <p>You are viewing version {old.version}.</p>
          {mayEdit && (
            <button className="button" onClick={restore}>
              Restore it
            </button>
          )}
          <button className="button" onClick={() => view(undefined)}>
            Back
          </button>
        </div>
      )}
      {!old && release && release.draft !== release.production && (
        <DraftBar release={release} mayPromote={mayEdit && !draft.unsaved} showTests={() => place.setTab("Versions")} />
      )}
      {isBehind && <Conflict saved={saved} draft={draft} />}
      {!isStale(saving.error) && saving.variables?.document === draft.document && <Problem error={saving.error} />}
      <Problem error={viewed ? earlier.error : null} />
    </>
  );
  return (
    <Bench
      title={document.name || "Workflow"}
      back={{ href: "/workflows", name: "All workflows" }}
      status={
        edits && (draft.unsaved || !id) ? (
          <span className="badge medium">Unsaved</span>
        ) : shownVersion === release?.production ? (
          <span className="badge good">Version {shownVersion}, in production</span>
        ) : (
          <span className="badge neutral">Version {shownVersion}</span>
        )
      }
      actions={!old && <Actions {...{ saved, saving, arrange }} draft={edits ? draft : undefined} />}
      {...{ notices, tabs, place }}
    >
      <Canvas place={place} marks={marks} gestures={editing} epoch={old ? -old.version : epoch} />
    </Bench>
  );
}
