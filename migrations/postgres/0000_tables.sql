CREATE SEQUENCE "public"."feedback_numbers" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1;--> statement-breakpoint
CREATE TABLE "events" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"type" text COLLATE "C" NOT NULL,
	"at" text COLLATE "C" NOT NULL,
	"actor" text COLLATE "C" NOT NULL,
	"workflow_id" text COLLATE "C" NOT NULL,
	"feedback_id" text COLLATE "C",
	"detail" text
);
--> statement-breakpoint
CREATE TABLE "facts" (
	"name" text COLLATE "C" PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "feedback" (
	"number" bigint PRIMARY KEY NOT NULL,
	"revision" integer NOT NULL,
	"workflow_id" text COLLATE "C" NOT NULL,
	"task_id" text COLLATE "C",
	"chain_id" text COLLATE "C",
	"created_by" text COLLATE "C" NOT NULL,
	"type" text COLLATE "C" NOT NULL,
	"urgency" integer NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"delivery" text COLLATE "C" NOT NULL,
	"open_fingerprint" text COLLATE "C",
	"holds_gate" integer,
	"card" text COLLATE "C",
	"due_at" bigint,
	"retained_since" bigint,
	"item" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "feedback_search" (
	"number" bigint PRIMARY KEY NOT NULL,
	"words" "tsvector" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"nonce" text COLLATE "C" DEFAULT left(gen_random_uuid()::text, 13) NOT NULL,
	"lane" text COLLATE "C" NOT NULL,
	"rank" integer NOT NULL,
	"owner" text COLLATE "C" NOT NULL,
	"generation" integer DEFAULT 0 NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"due_at" bigint DEFAULT 0 NOT NULL,
	"unsure_since" bigint,
	"work" text NOT NULL,
	CONSTRAINT "jobs_key_unique" UNIQUE("key")
);
--> statement-breakpoint
CREATE TABLE "keys" (
	"hash" text COLLATE "C" PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"scopes" text,
	"trial" boolean NOT NULL,
	"created_at" text COLLATE "C" NOT NULL,
	"revoked_at" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "leases" (
	"name" text COLLATE "C" PRIMARY KEY NOT NULL,
	"holder" text COLLATE "C" NOT NULL,
	"until" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "records" (
	"kind" text COLLATE "C" NOT NULL,
	"workflow_id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"revision" integer NOT NULL,
	"record" text NOT NULL,
	CONSTRAINT "records_kind_workflow_id_name_pk" PRIMARY KEY("kind","workflow_id","name")
);
--> statement-breakpoint
CREATE TABLE "requests" (
	"owner" text COLLATE "C" NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"fingerprint" text COLLATE "C" NOT NULL,
	"subject" text COLLATE "C" NOT NULL,
	CONSTRAINT "requests_owner_key_pk" PRIMARY KEY("owner","key")
);
--> statement-breakpoint
CREATE TABLE "sign_ins" (
	"hash" text COLLATE "C" PRIMARY KEY NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"holder" text NOT NULL,
	"expires_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tallies" (
	"workflow_id" text COLLATE "C" NOT NULL,
	"day" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"seconds" bigint NOT NULL,
	"count" integer NOT NULL,
	CONSTRAINT "tallies_workflow_id_day_kind_seconds_pk" PRIMARY KEY("workflow_id","day","kind","seconds")
);
--> statement-breakpoint
CREATE INDEX "events_workflow" ON "events" USING btree ("workflow_id","id");--> statement-breakpoint
CREATE INDEX "events_feedback" ON "events" USING btree ("feedback_id","id");--> statement-breakpoint
CREATE INDEX "feedback_workflow" ON "feedback" USING btree ("workflow_id","number");--> statement-breakpoint
CREATE INDEX "feedback_task" ON "feedback" USING btree ("task_id","number") WHERE "feedback"."task_id" is not null;--> statement-breakpoint
CREATE INDEX "feedback_chain" ON "feedback" USING btree ("chain_id","number") WHERE "feedback"."chain_id" is not null;--> statement-breakpoint
CREATE INDEX "feedback_type" ON "feedback" USING btree ("type","number");--> statement-breakpoint
CREATE INDEX "feedback_urgency" ON "feedback" USING btree ("urgency","number");--> statement-breakpoint
CREATE INDEX "feedback_status" ON "feedback" USING btree ("status","number");--> statement-breakpoint
CREATE INDEX "feedback_delivery" ON "feedback" USING btree ("delivery","number");--> statement-breakpoint
CREATE INDEX "feedback_twin" ON "feedback" USING btree ("open_fingerprint") WHERE "feedback"."open_fingerprint" is not null;--> statement-breakpoint
CREATE INDEX "feedback_open" ON "feedback" USING btree ("created_by","urgency","status") WHERE "feedback"."holds_gate" is not null;--> statement-breakpoint
CREATE INDEX "feedback_gate" ON "feedback" USING btree ("workflow_id") WHERE "feedback"."holds_gate" is not null;--> statement-breakpoint
CREATE INDEX "feedback_card" ON "feedback" USING btree ("card") WHERE "feedback"."card" is not null;--> statement-breakpoint
CREATE INDEX "feedback_due" ON "feedback" USING btree ("due_at") WHERE "feedback"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "feedback_retained" ON "feedback" USING btree ("retained_since") WHERE "feedback"."retained_since" is not null;--> statement-breakpoint
CREATE INDEX "feedback_words" ON "feedback_search" USING gin ("words");--> statement-breakpoint
CREATE INDEX "jobs_order" ON "jobs" USING btree ("lane","rank","owner","id");--> statement-breakpoint
CREATE INDEX "jobs_unsure" ON "jobs" USING btree ("unsure_since") WHERE "jobs"."unsure_since" is not null;