-- A service may now have several problems. All but its state are told apart by their code, which the revision begins with.
UPDATE `dismissals`
SET `item` = `item` || ':' || substr(`revision`, 1, instr(`revision`, ' ') - 1)
WHERE `item` LIKE 'service:%' AND substr(`revision`, 1, instr(`revision`, ' ') - 1) IN (
	'suspended', 'stop-pending', 'reload-pending', 'wal-deleted', 'disk-full', 'disk-was-full', 'quota-spent', 'start-died'
);--> statement-breakpoint
-- The revision of an unexplained error begins with a process id.
UPDATE `dismissals`
SET `item` = `item` || ':unexplained-error'
WHERE `item` LIKE 'service:%' AND (`revision` GLOB '[0-9]*' OR `revision` GLOB 'undefined *' OR `revision` GLOB 'null *');
