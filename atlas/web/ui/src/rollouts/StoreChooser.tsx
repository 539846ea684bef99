/** Ticks stores, as the form field `stores`. */

import "./rollouts.css";

import { useState } from "react";

import type { Store } from "../api/types";
import { counted, number } from "../design/format";
import { Search } from "../design/Search";

const SEARCHED_FROM = 8;

export function StoreChooser({ stores }: { stores: Store[] }) {
  const [chosen, choose] = useState<ReadonlySet<string>>(new Set());
  const [search, setSearch] = useState("");
  const found = stores
    .filter(({ name, currency }) => `${name} ${currency}`.toLowerCase().includes(search.toLowerCase()))
    .sort((one, other) => one.name.localeCompare(other.name));
  const tick = (some: Store[], on: boolean) => {
    const next = new Set(chosen);
    for (const { id } of some) next[on ? "add" : "delete"](id);
    choose(next);
  };
  return (
    <fieldset className="field store-chooser">
      <legend>Stores</legend>
      {stores.length >= SEARCHED_FROM && <Search name="Search stores" onSearch={setSearch} />}
      <label className="row">
        <input
          type="checkbox"
          checked={found.length > 0 && found.every(({ id }) => chosen.has(id))}
          onChange={({ target }) => tick(found, target.checked)}
        />
        <b>{search ? `All ${number(found.length)} that match` : "All"}</b>
      </label>
      <ul>
        {found.map((store) => (
          <li key={store.id}>
            <label className="row">
              <input
                type="checkbox"
                checked={chosen.has(store.id)}
                onChange={({ target }) => tick([store], target.checked)}
              />
              <span dir="auto">{store.name}</span> <span className="quiet small">{store.currency}</span>
            </label>
          </li>
        ))}
      </ul>
      <input type="hidden" name="stores" value={[...chosen].join()} />
      <p className="quiet small" role="status">
        {counted(chosen.size, "store")} chosen. Each has its own approval and undo.
      </p>
    </fieldset>
  );
}
