-- A new incident hides more by default. One that its owner has kept or shared goes on showing what it showed.
UPDATE `incidents`
SET `sharing` = json_set(`sharing`, '$.withoutPersonal', json('false'), '$.withoutSuspects', json('false'), '$.withoutListedChanges', json('true'))
WHERE NOT `automatic`;--> statement-breakpoint
-- The masks of an import were made with another console's key, so a new note need not be tried against them.
UPDATE `incidents`
SET `document` = json_set(`document`, '$.masked', json((
	SELECT json_group_array(json_insert(`value`, '$.fingerprints', json('[]'))) FROM json_each(`document`, '$.masked')
)))
WHERE `home` IS NULL AND json_valid(`document`) AND json_extract(`heading`, '$.kind') = 'hermit';
