-- Creates one run. It waits for its stream's lock.
WITH edit AS (
    SELECT e.*, 1 AS revision, pg_advisory_xact_lock(e.lock), clock_timestamp() AS at
    FROM jsonb_to_recordset(%(edits)s::jsonb) AS e (
        id uuid, lock bigint, workspace_id uuid, stream_id uuid, title text, queue text, capability text,
        workflow_id uuid, workflow_version int, concurrency int, created_at timestamptz, actor_id uuid, store_id uuid,
        parent_id uuid, message_id uuid, input jsonb, authors jsonb, card jsonb, type text, event jsonb, added jsonb,
        outbox jsonb, staging bool
    )
), run AS (
    INSERT INTO runs_run (
        id, workspace_id, stream_id, title, queue, capability, workflow_id, workflow_version, concurrency, created_at,
        parent_id, actor_id, store_id, message_id, input, authors, card, revision, staging
    )
    SELECT
        id, workspace_id, stream_id, title, queue, capability, workflow_id, workflow_version, concurrency, created_at,
        parent_id, actor_id, store_id, message_id, input, authors, card, revision, staging
    FROM edit
)
