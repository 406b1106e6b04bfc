CREATE TABLE `observations` (
	`id` integer PRIMARY KEY NOT NULL,
	`home` text NOT NULL,
	`adapter` text NOT NULL,
	`at` integer NOT NULL,
	`since` integer,
	`subject` text NOT NULL,
	`value` text NOT NULL,
	`pid` integer
);
--> statement-breakpoint
CREATE INDEX `observations_by_service` ON `observations` (`home`,`adapter`,`id`);--> statement-breakpoint
CREATE TABLE `watch_spans` (
	`id` integer PRIMARY KEY NOT NULL,
	`home` text NOT NULL,
	`adapter` text NOT NULL,
	`started_at` integer NOT NULL,
	`seen_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `watch_spans_by_service` ON `watch_spans` (`home`,`adapter`,`id`);