CREATE TABLE `senders` (
	`home` text NOT NULL,
	`subject` text NOT NULL,
	`message_id` text NOT NULL,
	`person` text NOT NULL,
	`action` text NOT NULL,
	PRIMARY KEY(`home`, `subject`, `message_id`)
);
