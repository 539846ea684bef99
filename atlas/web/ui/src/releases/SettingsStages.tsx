/** The stages and tests of a rule or a specialist. */

import "../workflows/workflows.css";

import { type ReactNode, useState } from "react";

import { useHasRole } from "../account/me";
import { Dialog } from "../design/Dialog";
import { Fold } from "../design/Fold";
import { Form } from "../design/Form";
import { Awaiting } from "../design/Problem";
import { Row } from "../settings/Section";
import { type Release, saveDraft, type Summary, useRelease, useReleases } from "./queries";
import { Stages } from "./Stages";
import { type Test, TestsForm } from "./TestsForm";

interface Kind<Settings> {
  kind: Release["kind"];
  nameOf: (release: Summary) => string;
  /** Whether the page has a row of its own for it. */
  isListed: (release: Summary) => boolean;
  describe: (settings: Settings) => string;
  /** Saves a draft. */
  form: (settings: Settings, close: () => void) => ReactNode;
}

/** `button` goes in a row, and `rest` under the list. The dialog is there, since a promotion can move its row. */
export function useSettingsStages<Settings>(of: Kind<Settings>) {
  const releases = useReleases(of.kind).data ?? [];
  const [opened, open] = useState<Summary>();
  const button = (which: (release: Summary) => boolean) => {
    const release = releases.find(which);
    if (!release) return null;
    return (
      <>
        {release.draft !== release.production && <span className="badge medium">Has a draft</span>}
        <button className="button" aria-label={`Stages of ${of.nameOf(release)}`} onClick={() => open(release)}>
          Stages
        </button>
      </>
    );
  };
  const rows = (listed: Summary[], detail: string) => (
    <ul>
      {listed.map((each) => (
        <Row key={each.id} name={of.nameOf(each)} detail={detail}>
          {button(({ id }) => id === each.id)}
        </Row>
      ))}
    </ul>
  );
  const absent = releases.filter((each) => !of.isListed(each));
  const drafted = absent.filter(({ draft, production }) => draft !== production);
  const removed = absent.filter(({ draft, production, previous }) => draft === production && previous);
  const rest = (
    <>
      {drafted.length > 0 && rows(drafted, "Not in production")}
      {removed.length > 0 && (
        <Fold className="removed-settings" summary={`Removed (${removed.length})`}>
          {rows(removed, "It can be rolled back")}
        </Fold>
      )}
      {opened && (
        <Dialog title={`Stages of ${of.nameOf(opened)}`} onClose={() => open(undefined)}>
          <Opened id={opened.id} {...of} />
        </Dialog>
      )}
    </>
  );
  return { button, rest };
}

export function AsDraft() {
  return (
    <label className="row small">
      <input type="checkbox" name="draft" />
      Save as a draft, to test it before it takes effect
    </label>
  );
}

function Opened<Settings>({ id, describe, form }: Kind<Settings> & { id: string }) {
  const owns = useHasRole("owner");
  const query = useRelease(id);
  const [edits, setEdits] = useState(0); // Each save folds the forms up again.
  if (!query.data) return <Awaiting query={query} />;
  const release = query.data;
  const { kind, key, store, draft, production, versions } = release;
  const at = (number: number) => versions.find(({ version }) => version === number);
  const scope = kind === "rule" ? { capability: key, store } : { name: release.name };
  const known = at(draft)?.settings ?? versions.findLast(({ settings }) => settings)?.settings;
  const settings = { ...scope, ...known };
  const words = (number: number) => (at(number)?.settings ? describe(at(number)!.settings as Settings) : "None");
  const done = () => setEdits(edits + 1);
  return (
    <div className="stack">
      <p className="small">
        <b>In production:</b> {words(production)}
      </p>
      {draft !== production && (
        <p className="small">
          <b>Draft:</b> {words(draft)}
        </p>
      )}
      <Stages release={release} mayMove={owns} />
      {owns && known && (
        <div key={edits}>
          <Fold summary="Edit the draft">{form(settings as Settings, done)}</Fold>
          <Fold summary={`Tests (${release.tests})`}>
            <Tests {...{ kind, settings, done }} removed={!at(draft)?.settings} saved={at(draft)?.tests ?? []} />
          </Fold>
          {at(draft)?.settings && (
            <Fold summary="Do without it">
              <Form
                verb="Draft its removal"
                send={() => saveDraft(kind, { settings, tests: [], removed: true }).then(done)}
              >
                <p className="small">It goes, with its tests, when you promote that draft.</p>
              </Form>
            </Fold>
          )}
        </div>
      )}
    </div>
  );
}

interface TestsProps {
  kind: Release["kind"];
  settings: object;
  removed: boolean;
  saved: Test[];
  done: () => void;
}

function Tests({ kind, settings, removed, saved, done }: TestsProps) {
  const [tests, setTests] = useState(saved);
  return (
    <Form verb="Save the tests in a draft" send={() => saveDraft(kind, { settings, tests, removed }).then(done)}>
      <div className="bench-form stack">
        <TestsForm kind={kind} tests={tests} onChange={setTests} />
      </div>
    </Form>
  );
}
