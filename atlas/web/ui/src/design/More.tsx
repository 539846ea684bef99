/** The button that fetches a list's next page, and why that failed. */

import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Problem } from "./Problem";

export function More({ query, children }: { query: UseInfiniteQueryResult; children: ReactNode }) {
  return (
    <>
      {query.isFetchNextPageError && <Problem error={query.error} />}
      {query.hasNextPage && (
        <button className="button" aria-busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
          {children}
        </button>
      )}
    </>
  );
}
