DROP INDEX `feedback_type`;--> statement-breakpoint
DROP INDEX `feedback_urgency`;--> statement-breakpoint
DROP INDEX `feedback_status`;--> statement-breakpoint
DROP INDEX `feedback_delivery`;--> statement-breakpoint
DROP INDEX `feedback_workflow`;--> statement-breakpoint
DROP INDEX `feedback_open`;--> statement-breakpoint
DROP INDEX `feedback_gate`;--> statement-breakpoint
CREATE INDEX `feedback_facets` ON `feedback` (`status`,`urgency`,`type`,`delivery`);--> statement-breakpoint
CREATE INDEX `feedback_workflow` ON `feedback` (`workflow_id`,`status`,`urgency`,`type`,`delivery`);--> statement-breakpoint
CREATE INDEX `feedback_open` ON `feedback` (`created_by`,`urgency`,`status`,`workflow_id`,`type`) WHERE "feedback"."holds_gate" is not null;--> statement-breakpoint
CREATE INDEX `feedback_gate` ON `feedback` (`workflow_id`) WHERE "feedback"."holds_gate" = 1;--> statement-breakpoint
-- The search index gains each item's tags.
INSERT OR IGNORE INTO `search_backlog` SELECT `number` FROM `feedback`;
