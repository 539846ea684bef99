-- From one snapshot: the workspace's memory, the run's agent, and its latest lines with all that the person said.
SELECT json_build_array(
    (SELECT m FROM memory_memory m WHERE workspace_id = %(workspace)s::uuid),
    (SELECT a FROM agent_agent a WHERE workspace_id = %(workspace)s AND run_id = %(run)s::uuid),
    ARRAY(
        SELECT l FROM (
            SELECT id, workspace_id, run_id, number, utterance, work, proof, usage FROM agent_line
            WHERE workspace_id = %(workspace)s AND run_id = %(run)s AND (
                number > (SELECT max(number) FROM agent_line WHERE run_id = %(run)s) - %(latest)s::int
                OR utterance ->> 'role' = 'user'
            )
        ) l ORDER BY number
    )
)::text
