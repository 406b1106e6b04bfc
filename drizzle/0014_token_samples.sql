CREATE TABLE `token_samples` (
	`home` text NOT NULL,
	`conversation` text NOT NULL,
	`at` integer NOT NULL,
	`since` integer NOT NULL,
	`input` integer NOT NULL,
	`output` integer NOT NULL,
	`cache_read` integer NOT NULL,
	`cache_write` integer NOT NULL,
	PRIMARY KEY(`home`, `conversation`, `at`)
);
