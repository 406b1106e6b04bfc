CREATE TABLE `mutes` (
	`home` text PRIMARY KEY NOT NULL,
	`until` integer NOT NULL
);--> statement-breakpoint
-- What a webhook was told of each subject becomes a topic that has been told. A problem of a service other than its
-- state now has its code in its key. What would show each problem to be over was not stored, so it follows from its kind.
UPDATE `notified_items` SET `items` = json_object(
	'services', json((
		SELECT json_group_object(`key`, json_object('verdict', `value`, 'run', NULL)) FROM json_each(`items`, '$.verdicts')
	)),
	'topics', json((
		SELECT json_group_object(`name`, json_object(
			'problems', json_object(`name`, json_set(`item`,
				'$.closes', CASE
					WHEN `kind` = 'part' OR `code` IN ('stop-pending', 'reload-pending') THEN 'restarted'
					WHEN `code` IN ('disk-was-full', 'quota-spent', 'unexplained-error') THEN 'answered'
					WHEN `name` = 'service:' || `subject` AND `code` NOT IN ('ledger-unreadable', 'home-gone', 'home-unread') THEN 'connected'
					ELSE 'unseen'
				END,
				'$.revision', '', '$.seenAt', `read_at`, '$.dismissed', json(iif(`dismissed`, 'true', 'false')),
				'$.dueAt', NULL, '$.goneAt', NULL, '$.closedAt', NULL
			)),
			'since', `read_at`, 'times', 1, 'deaths', 0, 'cost', 0, 'death', NULL, 'previous', `verdict`, 'relapses', 0, 'followUps', 0,
			'told', json_object('state', 'open', 'at', `read_at`, 'item', json(`item`), 'title', NULL, 'verdict', `verdict`, 'count', 1)
		))
		FROM (
			SELECT *, `kind` || ':' || `subject` || CASE
				WHEN `kind` <> 'service' THEN ''
				WHEN `code` = 'quota-spent' THEN ':quota-spent:quota'
				WHEN `code` IN (
					'cannot-verify', 'suspended', 'reload-pending', 'wal-deleted', 'disk-full', 'disk-was-full', 'start-died', 'unexplained-error'
				) THEN ':' || `code`
				ELSE ''
			END AS `name`
			FROM (
				SELECT json_remove(`value`, '$.verdict', '$.dismissed') AS `item`, `value` ->> '$.code' AS `code`,
					`value` ->> '$.subject.kind' AS `kind`, `value` ->> '$.subject.id' AS `subject`,
					`value` ->> '$.verdict' AS `verdict`, `value` ->> '$.dismissed' AS `dismissed`
				FROM json_each(`items`, '$.items')
			)
		)
	)),
	'mute', NULL
);
