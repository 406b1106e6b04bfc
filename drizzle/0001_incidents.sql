CREATE TABLE `incidents` (
	`id` text PRIMARY KEY NOT NULL,
	`saved_at` integer NOT NULL,
	`home` text,
	`heading` text NOT NULL,
	`sharing` text NOT NULL,
	`document` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `keys` (
	`name` text PRIMARY KEY NOT NULL,
	`value` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `share_links` (
	`token` text PRIMARY KEY NOT NULL,
	`incident_id` text NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer NOT NULL,
	`revoked_at` integer,
	FOREIGN KEY (`incident_id`) REFERENCES `incidents`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `share_links_by_incident` ON `share_links` (`incident_id`);