CREATE TABLE `events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`type` text NOT NULL,
	`at` text NOT NULL,
	`actor` text NOT NULL,
	`workflow_id` text NOT NULL,
	`feedback_id` text,
	`detail` text
);
--> statement-breakpoint
CREATE INDEX `events_workflow` ON `events` (`workflow_id`);--> statement-breakpoint
CREATE INDEX `events_feedback` ON `events` (`feedback_id`);--> statement-breakpoint
CREATE TABLE `facts` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `feedback` (
	`number` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`revision` integer NOT NULL,
	`workflow_id` text NOT NULL,
	`task_id` text,
	`chain_id` text,
	`created_by` text NOT NULL,
	`type` text NOT NULL,
	`urgency` integer NOT NULL,
	`status` text NOT NULL,
	`delivery` text NOT NULL,
	`open_fingerprint` text,
	`holds_gate` integer,
	`card` text,
	`due_at` integer,
	`retained_since` integer,
	`item` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `feedback_workflow` ON `feedback` (`workflow_id`);--> statement-breakpoint
CREATE INDEX `feedback_task` ON `feedback` (`task_id`) WHERE "feedback"."task_id" is not null;--> statement-breakpoint
CREATE INDEX `feedback_chain` ON `feedback` (`chain_id`) WHERE "feedback"."chain_id" is not null;--> statement-breakpoint
CREATE INDEX `feedback_type` ON `feedback` (`type`);--> statement-breakpoint
CREATE INDEX `feedback_urgency` ON `feedback` (`urgency`);--> statement-breakpoint
CREATE INDEX `feedback_status` ON `feedback` (`status`);--> statement-breakpoint
CREATE INDEX `feedback_delivery` ON `feedback` (`delivery`);--> statement-breakpoint
CREATE INDEX `feedback_twin` ON `feedback` (`open_fingerprint`) WHERE "feedback"."open_fingerprint" is not null;--> statement-breakpoint
CREATE INDEX `feedback_open` ON `feedback` (`created_by`,`urgency`,`status`) WHERE "feedback"."holds_gate" is not null;--> statement-breakpoint
CREATE INDEX `feedback_gate` ON `feedback` (`workflow_id`,`holds_gate`,`status`) WHERE "feedback"."holds_gate" is not null;--> statement-breakpoint
CREATE INDEX `feedback_card` ON `feedback` (`card`) WHERE "feedback"."card" is not null;--> statement-breakpoint
CREATE INDEX `feedback_due` ON `feedback` (`due_at`) WHERE "feedback"."due_at" is not null;--> statement-breakpoint
CREATE INDEX `feedback_retained` ON `feedback` (`retained_since`) WHERE "feedback"."retained_since" is not null;--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`nonce` text DEFAULT (hex(randomblob(6))) NOT NULL,
	`lane` text NOT NULL,
	`rank` integer NOT NULL,
	`owner` text NOT NULL,
	`generation` integer DEFAULT 0 NOT NULL,
	`failures` integer DEFAULT 0 NOT NULL,
	`due_at` integer DEFAULT 0 NOT NULL,
	`unsure_since` integer,
	`work` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `jobs_key_unique` ON `jobs` (`key`);--> statement-breakpoint
CREATE INDEX `jobs_order` ON `jobs` (`lane`,`rank`,`owner`);--> statement-breakpoint
CREATE INDEX `jobs_unsure` ON `jobs` (`unsure_since`) WHERE "jobs"."unsure_since" is not null;--> statement-breakpoint
CREATE TABLE `keys` (
	`hash` text PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`scopes` text,
	`trial` integer NOT NULL,
	`created_at` text NOT NULL,
	`revoked_at` text
);
--> statement-breakpoint
CREATE TABLE `records` (
	`kind` text NOT NULL,
	`workflow_id` text NOT NULL,
	`name` text NOT NULL,
	`revision` integer NOT NULL,
	`record` text NOT NULL,
	PRIMARY KEY(`kind`, `workflow_id`, `name`)
);
--> statement-breakpoint
CREATE TABLE `requests` (
	`owner` text NOT NULL,
	`key` text NOT NULL,
	`fingerprint` text NOT NULL,
	`subject` text NOT NULL,
	PRIMARY KEY(`owner`, `key`)
);
--> statement-breakpoint
CREATE TABLE `search_backlog` (
	`number` integer PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sign_ins` (
	`hash` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`holder` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `tallies` (
	`workflow_id` text NOT NULL,
	`day` text NOT NULL,
	`kind` text NOT NULL,
	`seconds` integer NOT NULL,
	`count` integer NOT NULL,
	PRIMARY KEY(`workflow_id`, `day`, `kind`, `seconds`)
);
