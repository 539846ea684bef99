-- The runs in which these holders have a lease.
SELECT DISTINCT run_id::text FROM runs_step
WHERE due_at <= now() + %(lease)s::float * interval '1 second' + interval '1 second' AND holder = ANY (%(holders)s::text[])
