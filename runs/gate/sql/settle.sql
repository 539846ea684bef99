-- Closes a charge, and corrects its budgets by the difference. A workspace's that has begun a new month is left alone.
WITH locked AS (
    SELECT FROM gate_budget WHERE workspace_id = %(workspace)s::uuid AND run_id IS NULL FOR NO KEY UPDATE
), charge AS (
    UPDATE gate_charge SET spent = %(spent)s::numeric WHERE id = %(charge)s::bigint AND EXISTS (SELECT FROM locked)
    RETURNING budgets, spent - reserved AS difference, date_trunc('month', created_at AT TIME ZONE 'UTC') AS month
)
UPDATE gate_budget b SET used = used + difference
FROM charge c WHERE b.id = ANY (c.budgets) AND (b.month IS NULL OR b.month = c.month)
RETURNING b.id
