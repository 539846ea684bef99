-- A run, and its steps that changed after a revision, from one snapshot.
-- The arrays are in the order of the fields of graph.Head and graph.Step.
SELECT json_build_array(
    json_build_array(
        r.id, r.workspace_id, r.stream_id, r.title, r.queue, r.capability, r.workflow_id, r.workflow_version,
        r.concurrency, r.card -> 'created_at', r.parent_id, r.actor_id, r.store_id, r.message_id, r.input, r.authors,
        r.plan_version, r.state, r.outcome, r.error, r.result, r.paused, r.correcting, r.signals, r.next_plan,
        r.revision, r.staging
    ),
    ARRAY(
        SELECT json_build_array(
            s.key, s.added_in, s.position, s.parent, s.title, s.capability, s.capability_version, s.queue, s.args,
            s.needs, s.condition, s.optional, s.timeout, s.max_attempts, s.repeatable, s.flow, s.state, s.held,
            s.generation, s.attempts, s.holder, NULL, s.wait, s.result, s.error, s.failure, s.fingerprint,
            s.reused, s.outcome, s.removed_in
        )
        FROM runs_step s
        WHERE s.run_id = r.id AND s.revision > %(after)s::bigint AND (s.removed_in IS NULL OR %(after)s > 0)
    )
)::text
FROM runs_run r
WHERE r.id = %(run)s::uuid
  -- A duplicate message finds nothing to claim, and costs no more than this.
  AND (%(queue)s = '' OR (SELECT admitted AND ready_at IS NOT NULL FROM runs_outboxrow WHERE run_id = r.id AND queue = %(queue)s))
