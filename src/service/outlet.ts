import { adoptOutlet, type DeliveryProblem, deliveryTroubled } from '../core/feedback/delivery.ts';
import { OPEN_STATUSES } from '../core/feedback/schema.ts';
import type { Facts } from '../store/port.ts';
import { reviseEach } from './items.ts';
import { revokeWhere } from './keys.ts';
import type { Service } from './service.ts';

export type Workspace = Facts['workspace'];

/** Brings what earlier runs left open into line with where cards go in this one. */
export async function adoptOpenItems(service: Service): Promise<void> {
  await reviseEach(service, { status: [...OPEN_STATUSES] }, (draft) =>
    adoptOutlet(draft, service.outlet),
  );
}

/** Slack has accepted the token. Until this has run, nothing is sent. */
export async function slackConnected(service: Service, workspace: Workspace): Promise<void> {
  if (service.outlet !== 'slack') return;
  await service.store.facts.set('workspace', workspace);
  await revokeWhere(service, (key) => key.trial);
  await adoptOpenItems(service);
}

/** Tells the items that wait for a card why none can be posted. */
export async function reportOutage(service: Service, problem: DeliveryProblem): Promise<void> {
  await reviseEach(service, { delivery: ['queued'] }, (draft) => deliveryTroubled(draft, problem));
}
