/** The editor's part in stages: the bar that says a version is a draft, and the tab for its tests. */

import { Problem } from "../../design/Problem";
import { type Release, useMoving } from "../../releases/queries";
import { type Test, TestsForm } from "../../releases/TestsForm";
import type { Document } from "../document";
import { schemaOfFields } from "../fields/schemas";
import type { Fault } from "../queries";
import type { Drafting } from "./drafts";

interface BarProps {
  release: Release;
  mayPromote: boolean;
  showTests: () => void;
}

export function DraftBar({ release, mayPromote, showTests }: BarProps) {
  const moving = useMoving(release);
  const promote = () => moving.mutate("promote", { onSuccess: () => release.tests && showTests() });
  const isTesting = release.trial?.state === "testing";
  return (
    <>
      <div className="notice medium">
        <p>
          Version {release.draft} is a draft. Schedules, triggers and chat start version {release.production}.
        </p>
        {mayPromote && (
          <button
            className="button"
            aria-busy={moving.isPending || isTesting}
            onClick={() => (isTesting ? showTests() : moving.isPending || promote())}
          >
            Promote
          </button>
        )}
      </div>
      <Problem error={moving.error} />
    </>
  );
}

export function WorkflowTests({ document, faults, draft }: { document: Document; faults: Fault[]; draft?: Drafting }) {
  const declared = document.inputs?.length ? { ...schemaOfFields(document.inputs), required: [] } : undefined;
  return (
    <fieldset className="bench-form stack" disabled={!draft}>
      <TestsForm
        kind="workflow"
        tests={(document.tests ?? []) as Test[]}
        onChange={(tests, field) => draft?.change((now) => ({ ...now, tests }), field)}
        input={declared}
        faults={faults}
      />
    </fieldset>
  );
}
