SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.__drizzle_migrations (
    id integer NOT NULL,
    hash text NOT NULL,
    created_at bigint
);
CREATE SEQUENCE public.__drizzle_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.__drizzle_migrations_id_seq OWNED BY public.__drizzle_migrations.id;
CREATE TABLE public.events (
    id bigint NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    workflow_id text NOT NULL COLLATE pg_catalog."C",
    feedback_id text COLLATE pg_catalog."C",
    detail text
);
CREATE SEQUENCE public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.events_id_seq OWNED BY public.events.id;
CREATE TABLE public.facts (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
CREATE TABLE public.feedback (
    number bigint NOT NULL,
    revision integer NOT NULL,
    workflow_id text NOT NULL COLLATE pg_catalog."C",
    task_id text COLLATE pg_catalog."C",
    chain_id text COLLATE pg_catalog."C",
    created_by text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    urgency integer NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    delivery text NOT NULL COLLATE pg_catalog."C",
    open_fingerprint text COLLATE pg_catalog."C",
    holds_gate integer,
    card text COLLATE pg_catalog."C",
    due_at bigint,
    retained_since bigint,
    item text NOT NULL
);
CREATE SEQUENCE public.feedback_numbers
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.feedback_search (
    number bigint NOT NULL,
    words tsvector NOT NULL
);
CREATE TABLE public.jobs (
    id bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    nonce text DEFAULT "left"((gen_random_uuid())::text, 13) NOT NULL COLLATE pg_catalog."C",
    lane text NOT NULL COLLATE pg_catalog."C",
    rank integer NOT NULL,
    owner text NOT NULL COLLATE pg_catalog."C",
    generation integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    due_at bigint DEFAULT 0 NOT NULL,
    unsure_since bigint,
    work text NOT NULL
);
CREATE SEQUENCE public.jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;
CREATE TABLE public.keys (
    hash text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    scopes text,
    trial boolean NOT NULL,
    created_at text NOT NULL COLLATE pg_catalog."C",
    revoked_at text COLLATE pg_catalog."C"
);
CREATE TABLE public.leases (
    name text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    until bigint NOT NULL
);
CREATE TABLE public.records (
    kind text NOT NULL COLLATE pg_catalog."C",
    workflow_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    record text NOT NULL
);
CREATE TABLE public.requests (
    owner text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.sign_ins (
    hash text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.tallies (
    workflow_id text NOT NULL COLLATE pg_catalog."C",
    day text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    seconds bigint NOT NULL,
    count integer NOT NULL
);
ALTER TABLE ONLY public.__drizzle_migrations ALTER COLUMN id SET DEFAULT nextval('public.__drizzle_migrations_id_seq'::regclass);
ALTER TABLE ONLY public.events ALTER COLUMN id SET DEFAULT nextval('public.events_id_seq'::regclass);
ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);
INSERT INTO public.__drizzle_migrations VALUES (1, '662f9a51afba92bf65801fdf6456172341f3e0faf9398c85dbdefd9b648e1565', 1798216590372);
INSERT INTO public.events VALUES (1, 'workflow.updated', '2027-01-04T09:00:00.000Z', 'builder', 'billing', NULL, NULL);
INSERT INTO public.events VALUES (2, 'artifact.stored', '2027-01-04T09:00:00.000Z', 'builder', 'billing', NULL, '{"artifact":"plan","version":1}');
INSERT INTO public.events VALUES (3, 'feedback.created', '2027-01-04T09:00:00.000Z', 'builder', 'billing', 'FB-001', NULL);
INSERT INTO public.events VALUES (4, 'feedback.resolved', '2027-01-04T09:00:00.000Z', 'owner', 'billing', 'FB-001', NULL);
INSERT INTO public.events VALUES (5, 'artifact.stored', '2027-01-04T09:00:00.000Z', 'owner', 'billing', NULL, '{"artifact":"plan","version":2}');
INSERT INTO public.events VALUES (6, 'artifact.approved', '2027-01-04T09:00:00.000Z', 'owner', 'billing', NULL, '{"artifact":"plan","version":2}');
INSERT INTO public.events VALUES (7, 'workflow.advanced', '2027-01-04T09:00:00.000Z', 'builder', 'billing', NULL, '{"stageIndex":1,"stage":"build"}');
INSERT INTO public.events VALUES (8, 'feedback.created', '2027-01-04T09:00:00.000Z', 'builder', 'billing', 'FB-002', NULL);
INSERT INTO public.events VALUES (9, 'feedback.created', '2027-01-04T09:00:00.000Z', 'builder', 'billing', 'FB-003', NULL);
INSERT INTO public.events VALUES (10, 'feedback.created', '2027-01-04T09:00:00.000Z', 'builder', 'billing', 'FB-004', NULL);
INSERT INTO public.events VALUES (11, 'feedback.dismissed', '2027-01-04T09:00:00.000Z', 'owner', 'billing', 'FB-004', '{"reason":"human"}');
INSERT INTO public.events VALUES (12, 'feedback.erased', '2027-01-04T09:00:00.000Z', 'owner', 'billing', 'FB-004', NULL);
INSERT INTO public.events VALUES (13, 'feedback.created', '2027-01-04T09:00:00.000Z', 'builder', 'billing', 'FB-005', NULL);
INSERT INTO public.events VALUES (14, 'feedback.posted', '2027-01-04T09:00:00.000Z', 'handraise', 'billing', 'FB-005', '{"channel":"C0AGENTS","notified":["S0ONCALL"]}');
INSERT INTO public.events VALUES (15, 'feedback.posted', '2027-01-04T09:00:00.000Z', 'handraise', 'billing', 'FB-002', '{"channel":"C0AGENTS","notified":[]}');
INSERT INTO public.events VALUES (16, 'feedback.posted', '2027-01-04T09:00:00.000Z', 'handraise', 'billing', 'FB-003', '{"channel":"C0AGENTS","notified":[]}');
INSERT INTO public.events VALUES (17, 'feedback.resolved', '2027-01-04T09:02:00.000Z', 'U0LEAD', 'billing', 'FB-002', NULL);
INSERT INTO public.events VALUES (18, 'feedback.noted', '2027-01-04T09:02:00.000Z', 'builder', 'billing', 'FB-005', '{"note":0}');
INSERT INTO public.events VALUES (19, 'correction.created', '2027-01-04T09:02:00.000Z', 'owner', 'billing', NULL, '{"taskId":"importer","correction":1}');
INSERT INTO public.events VALUES (20, 'workflow.advance_scheduled', '2027-01-04T09:02:00.000Z', 'builder', 'billing', NULL, NULL);
INSERT INTO public.events VALUES (21, 'feedback.dismissed', '2027-01-04T09:05:00.000Z', 'handraise', 'billing', 'FB-003', '{"reason":"expired"}');
INSERT INTO public.events VALUES (22, 'feedback.reminded', '2027-01-04T09:10:00.000Z', 'handraise', 'billing', 'FB-005', '{"notified":["S0ONCALL"]}');
INSERT INTO public.events VALUES (23, 'feedback.created', '2027-01-04T09:14:00.000Z', 'builder', 'billing', 'FB-006', NULL);
INSERT INTO public.facts VALUES ('workspace', '{"teamId":"T0SANDBOX","botUserId":"U0APP","url":"http://127.0.0.1:41835/"}');
INSERT INTO public.feedback VALUES (1, 2, 'billing', NULL, NULL, 'builder', 'review', 1, 'resolved', 'off', NULL, NULL, NULL, NULL, 1799053200000, '{"id":"FB-001","outcome":"approved","status":"resolved","content":"Which queue?","blocking":true,"workflowId":"billing","artifact":{"name":"plan","content":"Use a queue.","version":1},"type":"review","priority":"medium","createdByRole":"builder","stageIndex":0,"stage":"plan","createdBy":"builder","notes":[],"delivery":{"state":"off"},"version":2,"createdAt":"2027-01-04T09:00:00.000Z","updatedAt":"2027-01-04T09:00:00.000Z","tracking":{"revision":2,"fingerprint":"QvvZV5GNvjv3ZHkInCQ4Uk","mentions":[],"remindersSent":0,"editedVersion":2},"response":{"content":"Approved with edits","decision":"edit","editedContent":"Use two queues.","respondedBy":"owner","respondedAt":"2027-01-04T09:00:00.000Z","via":"api"},"resolvedAt":"2027-01-04T09:00:00.000Z"}');
INSERT INTO public.feedback VALUES (2, 3, 'billing', 'importer', NULL, 'builder', 'question', 0, 'resolved', 'posted', NULL, NULL, 'C0AGENTS/1799053200.000001', NULL, 1799053320000, '{"id":"FB-002","outcome":"answered","status":"resolved","content":"Which queue?","workflowId":"billing","taskId":"importer","context":{"options":[{"label":"pg-boss"},{"label":"SQS"}],"metadata":{"odd":"a\u0000b 😀"}},"type":"question","priority":"low","blocking":false,"createdByRole":"builder","stageIndex":1,"stage":"build","createdBy":"builder","notes":[],"delivery":{"state":"posted","url":"http://127.0.0.1:41835/archives/C0AGENTS/p1799053200000001"},"version":3,"createdAt":"2027-01-04T09:00:00.000Z","updatedAt":"2027-01-04T09:02:00.000Z","tracking":{"revision":3,"fingerprint":"FeaImPMZkp-qJNNnvyDV0M","mentions":[],"remindersSent":0,"card":{"channel":"C0AGENTS","ts":"1799053200.000001","mentioned":[],"uploads":[]}},"response":{"content":"SQS","selectedOption":"SQS","respondedBy":"U0LEAD","respondedByName":"lead","respondedAt":"2027-01-04T09:02:00.000Z","via":"slack"},"resolvedAt":"2027-01-04T09:02:00.000Z"}');
INSERT INTO public.feedback VALUES (3, 3, 'billing', NULL, NULL, 'builder', 'question', 0, 'dismissed', 'posted', NULL, NULL, 'C0AGENTS/1799053200.000002', NULL, 1799053500000, '{"id":"FB-003","outcome":"unanswered","status":"dismissed","content":"Retry for ever?","workflowId":"billing","deadline":{"at":"2027-01-04T09:05:00.000Z","fallback":"Three times."},"type":"question","priority":"low","blocking":false,"createdByRole":"builder","stageIndex":1,"stage":"build","createdBy":"builder","notes":[],"delivery":{"state":"posted","url":"http://127.0.0.1:41835/archives/C0AGENTS/p1799053200000002"},"version":3,"createdAt":"2027-01-04T09:00:00.000Z","updatedAt":"2027-01-04T09:05:00.000Z","tracking":{"revision":3,"fingerprint":"voboOVwPQ2X8qfCmSF87My","mentions":[],"remindersSent":0,"card":{"channel":"C0AGENTS","ts":"1799053200.000002","mentioned":[],"uploads":[]}},"dismissal":{"reason":"expired","at":"2027-01-04T09:05:00.000Z"}}');
INSERT INTO public.feedback VALUES (4, 2, 'billing', NULL, NULL, 'builder', 'question', 0, 'dismissed', 'off', 'kAD6LvCv90mcV-udYqqEp4', NULL, NULL, NULL, NULL, '{"id":"FB-004","outcome":"unanswered","status":"dismissed","content":"[erased]","workflowId":"billing","type":"question","priority":"low","blocking":false,"createdByRole":"builder","stageIndex":1,"stage":"build","createdBy":"builder","notes":[],"delivery":{"state":"off"},"version":2,"createdAt":"2027-01-04T09:00:00.000Z","updatedAt":"2027-01-04T09:00:00.000Z","tracking":{"revision":2,"fingerprint":"kAD6LvCv90mcV-udYqqEp4","mentions":[],"remindersSent":0,"erasedOnRequest":true},"dismissal":{"reason":"human","by":"owner","at":"2027-01-04T09:00:00.000Z"},"erasedAt":"2027-01-04T09:00:00.000Z"}');
INSERT INTO public.feedback VALUES (5, 4, 'billing', NULL, NULL, 'builder', 'blocker', 3, 'pending', 'posted', 'BminFPp3RxBRPr0JYFEuhw', 1, 'C0AGENTS/1799053200.000000', 1799055000000, NULL, '{"id":"FB-005","outcome":"waiting","status":"pending","content":"The key expired.","type":"blocker","workflowId":"billing","priority":"critical","blocking":true,"createdByRole":"builder","stageIndex":1,"stage":"build","createdBy":"builder","notes":[{"author":"builder","fromAgent":true,"content":"It expired at noon.","at":"2027-01-04T09:02:00.000Z"}],"delivery":{"state":"posted","url":"http://127.0.0.1:41835/archives/C0AGENTS/p1799053200000000"},"version":3,"createdAt":"2027-01-04T09:00:00.000Z","updatedAt":"2027-01-04T09:02:00.000Z","tracking":{"revision":4,"fingerprint":"BminFPp3RxBRPr0JYFEuhw","mentions":["S0ONCALL"],"remindersSent":1,"remindAt":1799055000000,"card":{"channel":"C0AGENTS","ts":"1799053200.000000","mentioned":["S0ONCALL"],"uploads":[]}}}');
INSERT INTO public.feedback VALUES (6, 1, 'billing', NULL, NULL, 'builder', 'idea', 0, 'pending', 'queued', '7q4avOhWsd7aDBaB96IhCC', 0, NULL, NULL, NULL, '{"id":"FB-006","outcome":"waiting","status":"pending","content":"A card that is still queued","type":"idea","workflowId":"billing","priority":"low","blocking":false,"createdByRole":"builder","stageIndex":1,"stage":"build","createdBy":"builder","notes":[],"delivery":{"state":"queued"},"version":1,"createdAt":"2027-01-04T09:14:00.000Z","updatedAt":"2027-01-04T09:14:00.000Z","tracking":{"revision":1,"fingerprint":"7q4avOhWsd7aDBaB96IhCC","mentions":[],"remindersSent":0}}');
INSERT INTO public.feedback_search VALUES (1, '''approved'':3 ''edits'':5 ''queue'':2 ''which'':1 ''with'':4');
INSERT INTO public.feedback_search VALUES (2, '''queue'':2 ''sqs'':3 ''which'':1');
INSERT INTO public.feedback_search VALUES (3, '''ever'':3 ''for'':2 ''retry'':1');
INSERT INTO public.feedback_search VALUES (4, '''erased'':1');
INSERT INTO public.feedback_search VALUES (5, '''expired'':3 ''key'':2 ''the'':1');
INSERT INTO public.feedback_search VALUES (6, '''a'':1 ''card'':2 ''is'':4 ''queued'':6 ''still'':5 ''that'':3');
INSERT INTO public.jobs VALUES (11, 'post-card:FB-006:', 'F42066532B72', 'post', 6, 'builder', 0, 0, 0, NULL, '{"kind":"post-card","feedbackId":"FB-006"}');
INSERT INTO public.keys VALUES ('95d77378be601ca902c7cf4f022b5ff937dc70f8916b8a01bc9d2a2641d71028', 'hr_2058adfb', 'owner', 'admin', NULL, false, '2027-01-04T09:00:00.000Z', NULL);
INSERT INTO public.keys VALUES ('d00a004ae63677500fd964577f4be335f6588445385d6df22ac37a94c46052f0', 'hr_be837e2e', 'builder', 'agent', '["billing"]', false, '2027-01-04T09:00:00.000Z', NULL);
INSERT INTO public.records VALUES ('artifact', 'billing', 'plan', 2, '{"kind":"artifact","workflowId":"billing","name":"plan","revision":2,"version":2,"reviewedVersion":2,"approvedVersion":2}');
INSERT INTO public.records VALUES ('artifact-version', 'billing', 'plan
1', 1, '{"kind":"artifact-version","workflowId":"billing","name":"plan\n1","revision":1,"content":"Use a queue.","createdBy":"builder","createdAt":"2027-01-04T09:00:00.000Z"}');
INSERT INTO public.records VALUES ('artifact-version', 'billing', 'plan
2', 1, '{"kind":"artifact-version","workflowId":"billing","name":"plan\n2","revision":1,"content":"Use two queues.","createdBy":"owner","createdAt":"2027-01-04T09:00:00.000Z"}');
INSERT INTO public.records VALUES ('task', 'billing', 'importer', 1, '{"kind":"task","workflowId":"billing","name":"importer","revision":1,"stageIndex":1,"iteration":0,"status":"active","corrections":[{"number":1,"status":"pending","issue":"It drops rows.","requiredChanges":["Count them."],"createdAt":"2027-01-04T09:02:00.000Z","createdBy":"owner"}]}');
INSERT INTO public.records VALUES ('workflow', 'billing', '', 3, '{"kind":"workflow","workflowId":"billing","name":"","revision":3,"stageIndex":1,"createdAt":"2027-01-04T09:00:00.000Z","title":"Invoices","stages":["plan","build","ship"],"whenClear":true}');
INSERT INTO public.requests VALUES ('builder', '1363047021-1690560293-3825614897-2274363730', 'Ms1aavefeWlT-c65XtPydP', 'FB-006');
INSERT INTO public.requests VALUES ('builder', '139020931-3423995428-350395879-2035685254', 'cF4T_4_2SQojkCybXg2TMA', 'billing');
INSERT INTO public.requests VALUES ('builder', '1586004667-1228676922-1621287636-2346612622', 'cDB9sV6y9z6wqNBkROx_8I', 'billing');
INSERT INTO public.requests VALUES ('builder', '1624422769-3430905090-2365254992-705607649', 'sLHyt8Oo1yq9JTwTQ-y-zf', 'FB-003');
INSERT INTO public.requests VALUES ('builder', '1772821995-4122335751-3802507393-1442937782', 'B8YRDHPoQL2PUXJewm0EmK', 'FB-001');
INSERT INTO public.requests VALUES ('builder', '2008926475-601274026-2638417942-1036237758', 'FOf_VLJp6MiJ-EFzEpwPc8', 'FB-002');
INSERT INTO public.requests VALUES ('builder', '2900592288-284757156-2274151169-2437848753', 'hf_JRgZ39li_rSIFwDxZIb', 'billing');
INSERT INTO public.requests VALUES ('builder', '32546713-299531788-2563982578-3206393236', 'BLMtbjkgxP3une1GE769EK', 'FB-005');
INSERT INTO public.requests VALUES ('builder', '3940392920-2625092520-1316604154-397763616', 'YbAkiyH6gaMADnlTZZEXq6', 'FB-004');
INSERT INTO public.requests VALUES ('builder', 'try-1', 'qyALlCnMJgWWJUVYyjXdNd', 'FB-005');
INSERT INTO public.requests VALUES ('owner', '2539636391-722596443-1397220540-1120421600', 'ZSuvv8JVFkdFpr2Wwh1d4S', 'FB-001');
INSERT INTO public.requests VALUES ('owner', '987135626-3658471610-151510741-2481576210', 'U7NgopjAzB7rGelZK9kpd9', '1');
INSERT INTO public.tallies VALUES ('', '2027-01-04', 'answered', 0, 1);
INSERT INTO public.tallies VALUES ('', '2027-01-04', 'answered', 120, 1);
INSERT INTO public.tallies VALUES ('', '2027-01-04', 'asked', 0, 6);
INSERT INTO public.tallies VALUES ('billing', '2027-01-04', 'answered', 0, 1);
INSERT INTO public.tallies VALUES ('billing', '2027-01-04', 'answered', 120, 1);
INSERT INTO public.tallies VALUES ('billing', '2027-01-04', 'asked', 0, 6);
SELECT pg_catalog.setval('public.__drizzle_migrations_id_seq', 1, true);
SELECT pg_catalog.setval('public.events_id_seq', 23, true);
SELECT pg_catalog.setval('public.feedback_numbers', 6, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 11, true);
ALTER TABLE ONLY public.__drizzle_migrations
    ADD CONSTRAINT __drizzle_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.facts
    ADD CONSTRAINT facts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.feedback_search
    ADD CONSTRAINT feedback_search_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_key_unique UNIQUE (key);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_kind_workflow_id_name_pk PRIMARY KEY (kind, workflow_id, name);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_owner_key_pk PRIMARY KEY (owner, key);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_workflow_id_day_kind_seconds_pk PRIMARY KEY (workflow_id, day, kind, seconds);
CREATE INDEX events_feedback ON public.events USING btree (feedback_id, id);
CREATE INDEX events_workflow ON public.events USING btree (workflow_id, id);
CREATE INDEX feedback_card ON public.feedback USING btree (card) WHERE (card IS NOT NULL);
CREATE INDEX feedback_chain ON public.feedback USING btree (chain_id, number) WHERE (chain_id IS NOT NULL);
CREATE INDEX feedback_delivery ON public.feedback USING btree (delivery, number);
CREATE INDEX feedback_due ON public.feedback USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX feedback_gate ON public.feedback USING btree (workflow_id) WHERE (holds_gate IS NOT NULL);
CREATE INDEX feedback_open ON public.feedback USING btree (created_by, urgency, status) WHERE (holds_gate IS NOT NULL);
CREATE INDEX feedback_retained ON public.feedback USING btree (retained_since) WHERE (retained_since IS NOT NULL);
CREATE INDEX feedback_status ON public.feedback USING btree (status, number);
CREATE INDEX feedback_task ON public.feedback USING btree (task_id, number) WHERE (task_id IS NOT NULL);
CREATE INDEX feedback_twin ON public.feedback USING btree (open_fingerprint) WHERE (open_fingerprint IS NOT NULL);
CREATE INDEX feedback_type ON public.feedback USING btree (type, number);
CREATE INDEX feedback_urgency ON public.feedback USING btree (urgency, number);
CREATE INDEX feedback_words ON public.feedback_search USING gin (words);
CREATE INDEX feedback_workflow ON public.feedback USING btree (workflow_id, number);
CREATE INDEX jobs_order ON public.jobs USING btree (lane, rank, owner, id);
CREATE INDEX jobs_unsure ON public.jobs USING btree (unsure_since) WHERE (unsure_since IS NOT NULL);
