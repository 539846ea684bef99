/** The workspace's workflows. */

import { Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { Confirm } from "../design/Confirm";
import { Dialog } from "../design/Dialog";
import { Form, TextField } from "../design/Form";
import { bytes, moment } from "../design/format";
import { Awaiting } from "../design/Problem";
import { Search } from "../design/Search";
import { Page } from "../shell/Page";
import { keep, NEW, useKeptDrafts } from "./editor/drafts";
import { Gallery } from "./Gallery";
import { exportAddress, useWorkflows } from "./queries";

const MAX_BYTES = 9_000_000;
const SEARCHED_FROM = 8;

export function WorkflowList() {
  const edits = useHasRole("editor");
  const workflows = useWorkflows();
  const drafts = useKeptDrafts();
  const [importing, setImporting] = useState(false);
  const [search, setSearch] = useState("");
  const found = workflows.data?.filter((each) =>
    `${each.name} ${each.description}`.toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <Page title="Workflows">
      {edits && (
        <div className="row">
          <Link className="button primary" href={`/workflows/${NEW}`}>
            <Plus /> {drafts[NEW] ? `Continue “${drafts[NEW].document.name}”` : "New workflow"}
          </Link>
          <button className="button" onClick={() => setImporting(true)}>
            Import
          </button>
        </div>
      )}
      {(workflows.data?.length ?? 0) >= SEARCHED_FROM && <Search name="Search workflows" onSearch={setSearch} />}
      {!found ? (
        <Awaiting query={workflows} />
      ) : found.length ? (
        <ul className="workflow-rows panel" aria-label="Workflows">
          {found.map((workflow) => (
            <Row key={workflow.id} workflow={workflow} unsaved={!!drafts[workflow.id]} />
          ))}
        </ul>
      ) : (
        <div className="no-missions panel stack">
          <h2>{search ? "No workflow matches that" : "No workflows yet"}</h2>
          <p className="quiet">A workflow is work that you repeat, drawn as steps. A mission can be saved as one.</p>
        </div>
      )}
      <Gallery />
      {importing && (
        <Dialog title="Import a workflow" onClose={() => setImporting(false)}>
          <Form verb="Import" send={(_, data) => importFrom(data)}>
            <TextField
              label="File"
              name="file"
              type="file"
              accept=".yaml,.yml,.json"
              hint="YAML, as Atlas exports it."
            />
          </Form>
        </Dialog>
      )}
    </Page>
  );
}

async function importFrom(data: FormData) {
  // A browser reports the server's early refusal as a lost connection.
  if ((data.get("file") as File).size > MAX_BYTES) throw new Error(`The file is larger than ${bytes(MAX_BYTES)}.`);
  const { id } = await reply(api.POST("/api/v1/workflows/import/", { body: data as never }));
  navigate(`/workflows/${id}`);
}

function Row({ workflow, unsaved }: { workflow: Schemas["WorkflowSummary"]; unsaved: boolean }) {
  const { id, name, description, version, production, created_at } = workflow;
  const archive = async () => {
    await reply(api.DELETE("/api/v1/workflows/{id}/", { params: { path: { id } } }));
    keep(id);
    await refresh("workflows", "all");
  };
  return (
    <li>
      <div className="grow">
        <p className="row">
          <Link href={`/workflows/${id}`}>
            <b dir="auto">{name}</b>
          </Link>
          {unsaved && <span className="badge medium">Unsaved changes</span>}
        </p>
        {description && <p className="small">{description}</p>}
        <p className="quiet small">
          Version {version}
          {version !== production && ` is a draft, and ${production} is in production`} · {moment(created_at)}
        </p>
      </div>
      <a className="button" href={exportAddress(id, version)} aria-label={`Export ${name}`} download>
        Export
      </a>
      {useHasRole("editor") && (
        <Confirm
          verb="Archive"
          what={name}
          consequence="Nothing can start it again. Its open runs go on."
          act={archive}
        />
      )}
    </li>
  );
}
