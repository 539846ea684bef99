/** One version's graph, only to be looked at. A click opens the editor. */

import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";

import { ApiError } from "../../api/client";
import { Awaiting } from "../../design/Problem";
import type { Node } from "../document";
import { usePlace } from "../place";
import { workflowQuery } from "../queries";
import type { Mark } from "./Box";
import { Canvas } from "./Canvas";

const NO_MARKS = new Map<string, Mark>();

export default function Picture({ id, version }: { id: string; version: number }) {
  const query = useQuery(workflowQuery(id, version));
  if (query.error instanceof ApiError && query.error.status === 404) {
    return <p className="quiet">This workflow has been archived.</p>;
  }
  if (!query.data) return <Awaiting query={query} />;
  // The card has a link of its own for the keyboard, and the steps in words.
  return (
    <Link href={`/workflows/${id}`} tabIndex={-1} aria-hidden>
      <Graph steps={query.data.document.steps} />
    </Link>
  );
}

function Graph({ steps }: { steps: Node[] }) {
  return (
    <div inert>
      <Canvas place={usePlace(steps, "")} marks={NO_MARKS} />
    </div>
  );
}
