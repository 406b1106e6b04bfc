CREATE TABLE `notices` (
	`home` text NOT NULL,
	`adapter` text NOT NULL,
	`webhook` text NOT NULL,
	`observation_id` integer NOT NULL,
	PRIMARY KEY(`home`, `adapter`, `webhook`)
);
