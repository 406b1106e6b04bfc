CREATE TABLE `occurrences` (
	`id` integer PRIMARY KEY NOT NULL,
	`home` text NOT NULL,
	`problem_id` text NOT NULL,
	`since` integer NOT NULL,
	`until` integer,
	`facts` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `occurrences_by_problem` ON `occurrences` (`home`,`problem_id`,`since`);--> statement-breakpoint
CREATE TABLE `problem_notes` (
	`home` text NOT NULL,
	`problem_id` text NOT NULL,
	`text` text NOT NULL,
	`written_at` integer NOT NULL,
	`heading` text NOT NULL,
	PRIMARY KEY(`home`, `problem_id`)
);
--> statement-breakpoint
CREATE TABLE `run_settings` (
	`home` text NOT NULL,
	`adapter` text NOT NULL,
	`first_started_at` integer NOT NULL,
	`last_started_at` integer NOT NULL,
	`settings` text NOT NULL,
	PRIMARY KEY(`home`, `adapter`, `first_started_at`)
);
