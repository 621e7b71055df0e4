import type { FeedbackFilter } from '../../client/resources/feedback.ts';
import { OPEN_STATUSES } from '../../core/feedback/schema.ts';
import { table } from '../table.ts';
import { connect } from './connect.ts';
import { ageOf, describe, excerpt } from './describe.ts';
import { misuse } from './input.ts';
import { type Format, notice, print } from './output.ts';

interface ListFlags extends Format, FeedbackFilter {
  open?: boolean;
  workflow?: string;
  task?: string;
  chain?: string;
  search?: string;
}

export async function list(flags: ListFlags): Promise<void> {
  const { json, open, workflow, task, chain, search, ...filter } = flags;
  if (open && filter.status) throw misuse('Give --open or --status, not both.');
  const page = await connect().feedback.list({
    ...filter,
    ...(open && { status: OPEN_STATUSES }),
    workflowId: workflow,
    taskId: task,
    chainId: chain,
    q: search,
  });
  if (json) return print(flags, page);
  if (page.items.length === 0) return notice('No items.');

  const rows = page.items.map((item) => [
    item.id,
    item.status,
    item.priority,
    item.type,
    excerpt(item.workflowId, 24),
    ageOf(item.createdAt),
    excerpt(item.content, 60),
  ]);
  const header = ['ID', 'STATUS', 'PRIORITY', 'TYPE', 'WORKFLOW', 'AGE', 'QUESTION'];
  print(flags, page, table([header, ...rows]));
  if (page.nextCursor) notice(`There are more. Add --cursor ${page.nextCursor}`);
}

export async function show(id: string, flags: Format): Promise<void> {
  const handraise = connect();
  const item = await handraise.feedback.get(id);
  print(flags, item, flags.json ? undefined : await describe(handraise, item));
}
