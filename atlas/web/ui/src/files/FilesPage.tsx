/** One folder of the tree, or the files whose names match a search. */

import "./files.css";

import { FolderUp, Upload } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";

import { useHasRole } from "../account/me";
import { More } from "../design/More";
import { Awaiting, Problem } from "../design/Problem";
import { Search } from "../design/Search";
import { Opener } from "../settings/Section";
import { Page } from "../shell/Page";
import { addTo, useAdding } from "./adding";
import { NewFolder } from "./Forms";
import { pick } from "./picking";
import { childrenOf, type Folder, trailTo, useFiles, useFolders } from "./queries";
import { FileRow, FolderRow } from "./Rows";

export function FilesPage({ id }: { id?: string }) {
  const folders = useFolders();
  const [search, setSearch] = useState("");
  const trail = trailTo(folders.data ?? [], id);
  return (
    <Page title={trail.at(-1)?.name ?? "Files"} above={id && <Trail above={trail.slice(0, -1)} />}>
      <div className="row files-tools">
        <Search name="Search every folder by name" onSearch={setSearch} />
        {useHasRole("editor") && <Adders id={id} />}
      </div>
      <Progress />
      {folders.data ? <Contents folders={folders.data} id={id} search={search} /> : <Awaiting query={folders} />}
    </Page>
  );
}

function Trail({ above }: { above: Folder[] }) {
  return (
    <nav className="row small files-trail" aria-label="Folders above">
      <Link href="/folders">Files</Link>
      {above.map(({ id, name }) => (
        <Link key={id} href={`/folders/${id}`}>
          {name}
        </Link>
      ))}
    </nav>
  );
}

function Adders({ id }: { id?: string }) {
  return (
    <>
      <Opener label="New folder">{(close) => <NewFolder parent={id} close={close} />}</Opener>
      <button className="button" onClick={() => pick("folder", (picked) => void addTo(id, picked))}>
        <FolderUp /> Upload a folder
      </button>
      <button className="button primary" onClick={() => pick("files", (picked) => void addTo(id, picked))}>
        <Upload /> Upload files
      </button>
    </>
  );
}

function Progress() {
  const { done, total, error } = useAdding();
  return (
    <>
      {total > 0 && (
        <label className="row small">
          Uploaded {done} of {total} <progress value={done} max={total} />
        </label>
      )}
      <Problem error={error} />
    </>
  );
}

function Contents({ folders, id, search }: { folders: Folder[]; id?: string; search: string }) {
  const { query, files } = useFiles(search ? { q: search } : { folder: id });
  const named = ({ name }: Folder) => name.toLowerCase().includes(search.toLowerCase());
  const shown = search ? folders.filter(named) : childrenOf(folders, id);
  if (!files) return <Awaiting query={query} />;
  if (!files.length && !shown.length) return search ? <p className="quiet">No name holds “{search}”.</p> : <Nothing />;
  return (
    <>
      <ul className="files panel" aria-label="Files and folders">
        {shown.map((folder) => (
          <FolderRow key={folder.id} folder={folder} folders={folders} />
        ))}
        {files.map((file) => (
          <FileRow key={file.id} file={file} folders={folders} withPath={Boolean(search)} />
        ))}
      </ul>
      <More query={query}>Show more files</More>
    </>
  );
}

function Nothing() {
  return (
    <div className="files-none panel stack">
      <h2>Nothing is here yet</h2>
      <p className="quiet">
        Drop in PDFs, Word documents, sheets, notes or images. Pin a file or a folder to a message, and Atlas reads it.
      </p>
    </div>
  );
}
