CREATE TABLE `secrets` (
	`home` text NOT NULL,
	`secret_id` text NOT NULL,
	`leak` text,
	`rotated_at` integer,
	PRIMARY KEY(`home`, `secret_id`)
);
