import { basename, join } from 'node:path';
import { SERVICE_NAME } from '../../core/access.ts';
import { type Change, combine } from '../../core/change.ts';
import { feedbackId, feedbackNumber } from '../../core/feedback/id.ts';
import { newFeedbackSchema } from '../../core/feedback/requests.ts';
import { canBeAnswered } from '../../core/feedback/respond.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { parseInput } from '../../core/input/parse.ts';
import { versionKey } from '../../core/workflow/artifact.ts';
import { fingerprintOf } from '../idempotency.ts';
import { openTask, openWorkflow } from '../records.ts';
import type { Service } from '../service.ts';
import { readJson, unreadable } from './files.ts';
import type { Intake } from './intake.ts';
import { readItem } from './item-file.ts';
import { restoreItem } from './restore.ts';

/** New items are numbered on from the highest, so an absurd number is not kept. */
const HIGHEST_KEPT = 1e9;

/** Where an item sends things. Whether its webhook is allowed is settled when that is sent. */
const addressesSchema = newFeedbackSchema.pick({ assignee: true, callbackUrl: true });

/** Returns false if some items were left out because they need new ids. */
export async function importItems(
  intake: Intake,
  folder: string,
  under: 'own ids' | 'new ids',
): Promise<boolean> {
  const { service } = intake;
  const { feedback, facts } = service.store;
  const paths = await intake.list(join(folder, 'feedback'), '.json');
  const files = paths.filter((path) => basename(path) !== 'feedback-index.json');
  const hasSlack = (await facts.get('workspace')) !== undefined;
  let complete = true;

  await intake.add('items', files, async (file) => {
    const { item: written, exported } = readItem(readJson(file));
    const { assignee, callbackUrl, ...rest } = written;
    const item = { ...rest, ...parseInput(addressesSchema, { assignee, callbackUrl }) };
    if (await isStored(service, item)) return {};
    await requirePinnedVersion(service, item);
    if (under === 'new ids') {
      const id = feedbackId(await feedback.reserveNumber());
      return decideItem(service, { ...item, id, externalId: item.externalId ?? item.id }, hasSlack);
    }
    if (exported && (await isFree(service, item.id))) return decideItem(service, item, hasSlack);
    complete = false;
    return {};
  });
  return complete;
}

/** The same in every database that the item passes through, and after its text is erased. */
function identityOf({ workflowId, id, externalId = id, createdAt }: Feedback): string {
  return `import:${fingerprintOf([workflowId, externalId, createdAt])}`;
}

/** It was imported before, or it was asked here in the first place. */
async function isStored({ store }: Service, item: Feedback): Promise<boolean> {
  const identity = identityOf(item);
  if (await store.requests.find(SERVICE_NAME, identity)) return true;
  const namesake = await store.feedback.get(item.externalId ?? item.id);
  return namesake !== undefined && identityOf(namesake) === identity;
}

async function isFree({ store }: Service, id: string): Promise<boolean> {
  const number = feedbackNumber(id);
  if (number === 0 || number > HIGHEST_KEPT || feedbackId(number) !== id) return false;
  return !(await store.feedback.get(id));
}

/** Or a person could approve one text, and so make another the approved version. */
async function requirePinnedVersion({ store }: Service, item: Feedback): Promise<void> {
  if (!item.artifact || !canBeAnswered(item)) return;
  const { name, version, content } = item.artifact;
  const stored = await store.records.get(versionKey({ ...item, name }, version));
  if (stored?.content === content) return;
  throw unreadable(
    `It reviews version ${version} of its artifact, which the database does not have with this text.`,
  );
}

async function decideItem(service: Service, item: Feedback, hasSlack: boolean): Promise<Change> {
  const { id, workflowId, taskId } = item;
  const { firstUse } = await (taskId === undefined
    ? openWorkflow(service, workflowId)
    : openTask(service, workflowId, taskId));
  const fingerprint = identityOf(item);
  const { policy, clock } = service;
  return combine([
    firstUse,
    restoreItem(item, { fingerprint, policy, hasSlack, now: clock() }),
    { request: { owner: SERVICE_NAME, key: fingerprint, fingerprint, subject: id } },
  ]);
}
