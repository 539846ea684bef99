-- Adds an amount to every budget above a step, and opens its charge. The caller rolls back if one is then over its limit.
-- The workspace's row is taken first, and its lock covers the others. Its count starts again with each month.
WITH above AS (
    INSERT INTO gate_budget AS b (workspace_id, run_id, step, "limit", per_run, month, used)
    SELECT %(workspace)s::uuid, run_id, step, "limit", per_run, month, %(amount)s::numeric
    FROM (
        SELECT NULL::uuid, '', %(per_month)s::numeric, %(per_run)s::numeric, date_trunc('month', now() AT TIME ZONE 'UTC')::date
        UNION ALL SELECT unnest(%(runs)s::uuid[]), '', NULL, NULL, NULL
        UNION ALL SELECT run_id, step, NULL, NULL, NULL FROM gate_budget
            WHERE workspace_id = %(workspace)s AND run_id = %(run)s::uuid AND step = ANY (%(steps)s::text[])
    ) AS scope (run_id, step, "limit", per_run, month)
    ORDER BY step, run_id NULLS FIRST
    ON CONFLICT ON CONSTRAINT one_budget_per_scope DO UPDATE
    SET month = greatest(b.month, excluded.month),  -- This transaction may have begun before the last one's.
        used = excluded.used + CASE WHEN b.month < excluded.month THEN 0 ELSE b.used END
    RETURNING id, run_id, step, "limit", per_run, used
), charge AS (
    INSERT INTO gate_charge (workspace_id, run_id, step, capability, budgets, reserved, created_at, deadline)
    SELECT %(workspace)s, %(run)s, %(step)s::text, %(capability)s::text, array_agg(id), %(amount)s, now(),
        now() + %(timeout)s::float * interval '1 second'
    FROM above
    RETURNING id
)
SELECT charge.id, above.id, run_id, step, "limit", per_run, used - %(amount)s
FROM above, charge ORDER BY step, run_id NULLS FIRST
