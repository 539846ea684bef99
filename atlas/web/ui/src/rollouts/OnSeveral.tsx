/** Offers an ability on several stores, to those who have several. */

import { lazy, Suspense, useState } from "react";

import type { Schemas } from "../api/types";
import { useStores } from "../stores/queries";

const RolloutDialog = lazy(() => import("./RolloutDialog"));

const isForAStore = ({ id, kind, domain }: Schemas["Capability"]) =>
  kind === "workflow" || (["catalog", "shopify"].includes(domain) && id !== "catalog.import");

export function OnSeveral({ ability }: { ability: Schemas["Capability"] }) {
  const stores = useStores().data ?? [];
  const [asking, setAsking] = useState(false);
  if (stores.length < 2 || !isForAStore(ability)) return null;
  return (
    <>
      <button className="button" aria-label={`On several stores: ${ability.name}`} onClick={() => setAsking(true)}>
        On several stores
      </button>
      <Suspense>
        {asking && <RolloutDialog ability={ability} stores={stores} close={() => setAsking(false)} />}
      </Suspense>
    </>
  );
}
