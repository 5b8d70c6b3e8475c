-- A writer that freezes or is cut off must lose its lock before the others give up waiting.
-- name: session
SELECT
    set_config('search_path', 'worthwhile, worthwhile_queue', false),
    set_config('idle_in_transaction_session_timeout', '60s', false),
    set_config('lock_timeout', '120s', false),
    set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false);

-- name: tables
SELECT relname FROM pg_class JOIN pg_namespace AS schema ON schema.oid = relnamespace
WHERE nspname = ? AND relkind = 'r';

-- name: schema
SELECT 1 FROM pg_namespace WHERE nspname = ?;

-- name: lock
SELECT pg_advisory_xact_lock(hashtextextended('worthwhile ' || ?, 0));

-- name: now
SELECT clock_timestamp();

-- name: beat
UPDATE heartbeats SET at = clock_timestamp(), offer = ? WHERE mind = ? AND name = ? RETURNING name;

-- name: enrol
INSERT INTO heartbeats VALUES (?, ?, clock_timestamp(), ?) ON CONFLICT (mind, name)
DO UPDATE SET at = excluded.at, offer = excluded.offer;

-- name: heard
SELECT name, offer FROM heartbeats WHERE mind = ? AND at > clock_timestamp() - ?::interval;

-- name: withdraw
DELETE FROM heartbeats WHERE mind = ? AND name = ?;
