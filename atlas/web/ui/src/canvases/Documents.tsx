/** The workspace's documents, the last saved first. */

import { useState } from "react";

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { useDraft } from "../composer/draft";
import { Confirm } from "../design/Confirm";
import { moment } from "../design/format";
import { More } from "../design/More";
import { Awaiting } from "../design/Problem";
import { Search } from "../design/Search";
import { Row, Section } from "../settings/Section";
import { useStore } from "../stores/queries";
import { keep, start, useDesk } from "./desk";
import { OpenButton } from "./DocumentCard";
import { useDocuments } from "./queries";

const startBlank = () => void start({ title: "Untitled", markdown: "", store: useDraft.getState().store });

export function Documents() {
  const edits = useHasRole("editor");
  const [q, setQ] = useState("");
  const query = useDocuments(q);
  const documents = query.data?.pages.flatMap(({ results }) => results);
  return (
    <>
      <Section
        title="Documents"
        about="Written by you or by Atlas. Each save is a version."
        action={
          edits && (
            <button className="button" onClick={startBlank}>
              New document
            </button>
          )
        }
      >
        <div className="settings-body row">
          <Search name="Search documents by title" onSearch={setQ} />
          <span className="quiet small" role="status">
            {documents?.length === 0 && (q ? "No title matches" : "There are none yet")}
          </span>
        </div>
        {documents ? (
          <ul aria-label="Documents">
            {documents.map((each) => (
              <DocumentRow key={each.id} document={each} edits={edits} />
            ))}
          </ul>
        ) : (
          <Awaiting query={query} />
        )}
      </Section>
      <More query={query}>Show older documents</More>
    </>
  );
}

function DocumentRow({ document, edits }: { document: Schemas["ArtifactSummary"]; edits: boolean }) {
  const { id, title, version, store, created_at } = document;
  const facts = [useStore(store)?.name, `Version ${version}`, moment(created_at)];
  const isUnsaved = useDesk((desk) => Boolean(desk.unsaved[id]));
  const remove = async () => {
    await reply(api.DELETE("/api/v1/documents/{id}/", { params: { path: { id } } }));
    keep(id);
    useDesk.setState(({ open }) => ({ open: open === id ? null : open }));
    await Promise.all([refresh("documents"), refresh("artifact", id)]);
  };
  return (
    <Row name={title} detail={facts.filter(Boolean).join(" · ")}>
      {isUnsaved && <span className="badge medium">Unsaved changes</span>}
      <OpenButton id={id} title={title} />
      {edits && (
        <Confirm verb="Delete" what={title} consequence="Every version is erased, for everyone." act={remove} />
      )}
    </Row>
  );
}
