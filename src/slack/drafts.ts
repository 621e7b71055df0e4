import type { Item } from '../core/feedback/item.ts';
import { versionKey } from '../core/workflow/artifact.ts';
import type { Service } from '../service/service.ts';

/** On a second review, the text that a person saw last. */
export async function previousDraft(
  { store }: Service,
  { workflowId, artifact }: Item,
): Promise<string | undefined> {
  if (!artifact?.previousVersion) return undefined;
  const key = versionKey({ workflowId, name: artifact.name }, artifact.previousVersion);
  return (await store.records.get(key))?.content;
}
