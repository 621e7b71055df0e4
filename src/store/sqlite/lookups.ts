import { and, count, eq, isNotNull, sql } from 'drizzle-orm';
import type { RememberedRequest } from '../../core/change.ts';
import { feedbackNumber } from '../../core/feedback/id.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { Priority } from '../../core/feedback/schema.ts';
import { urgencyOf } from '../rows.ts';
import type { Db } from './connection.ts';
import { feedback, requests } from './schema.ts';

/** The reads that rules rely on. They are synchronous, so that a commit can make them again. */
export interface Lookups {
  /** 0 if there is no such item. */
  revisionOf(id: string): number;
  openTwin(createdBy: string, fingerprint: string): Item | undefined;
  countOpen(createdBy: string, priority: Priority): number;
  request(owner: string, key: string): RememberedRequest | undefined;
}

export function prepareLookups(db: Db): Lookups {
  const byAsker = eq(feedback.createdBy, sql.placeholder('createdBy'));
  const revision = db
    .select({ revision: feedback.revision })
    .from(feedback)
    .where(eq(feedback.number, sql.placeholder('number')))
    .prepare();
  // The plus keeps the planner off the index of all that a key has open.
  const twin = db
    .select({ item: feedback.item })
    .from(feedback)
    .where(and(eq(feedback.openFingerprint, sql.placeholder('fingerprint')), sql`+${byAsker}`))
    .prepare();
  const open = db
    .select({ count: count() })
    .from(feedback)
    .where(
      and(
        byAsker,
        eq(feedback.urgency, sql.placeholder('urgency')),
        isNotNull(feedback.openFingerprint),
      ),
    )
    .prepare();
  const request = db
    .select()
    .from(requests)
    .where(
      and(eq(requests.owner, sql.placeholder('owner')), eq(requests.key, sql.placeholder('key'))),
    )
    .prepare();

  return {
    revisionOf: (id) => revision.get({ number: feedbackNumber(id) })?.revision ?? 0,
    openTwin: (createdBy, fingerprint) => twin.get({ createdBy, fingerprint })?.item,
    countOpen: (createdBy, priority) =>
      open.get({ createdBy, urgency: urgencyOf(priority) })?.count ?? 0,
    request: (owner, key) => request.get({ owner, key }),
  };
}
