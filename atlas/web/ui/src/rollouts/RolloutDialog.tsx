/** Asks for the stores and the input of a capability or a playbook. It is fetched when it first opens. */

import "../workflows/workflows.css";

import type { Schemas, Store } from "../api/types";
import { Dialog } from "../design/Dialog";
import { Awaiting } from "../design/Problem";
import { useCapability } from "../workflows/queries";
import { InputForm } from "../workflows/run/InputForm";
import { startRollout } from "./starting";
import { StoreChooser } from "./StoreChooser";

// The finer parts of a selection, of which `named` covers the usual cases; and files, which fit one store.
const SELDOM = "vendor product_type tag status handles skus except_handles min_price max_price export".split(" ");

interface Props {
  ability: Schemas["Capability"];
  stores: Store[];
  close: () => void;
}

export default function RolloutDialog({ ability: { id, kind, name }, stores, close }: Props) {
  const entry = useCapability(id);
  const work = kind === "workflow" ? { workflow: id } : { capability: id };
  return (
    <Dialog title={`${name}, on several stores`} onClose={close}>
      {entry.data ? (
        <InputForm
          schema={entry.data.input_schema}
          seldom={kind === "workflow" ? [] : SELDOM}
          verb="Start"
          send={(input, text) => startRollout({ ...work, input }, text("stores"))}
          above={<StoreChooser stores={stores} />}
        />
      ) : (
        <Awaiting query={entry} />
      )}
    </Dialog>
  );
}
