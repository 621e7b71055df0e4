import type { ModalView } from '@slack/types';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import { isOpen, type Item } from '../../core/feedback/item.ts';
import { DECISIONS } from '../../core/feedback/schema.ts';
import { parseInput } from '../../core/input/parse.ts';
import { mayRespond } from '../../core/policy/responders.ts';
import { type NewCorrection, newCorrectionSchema } from '../../core/task/schema.ts';
import { amendFeedback } from '../../service/actions.ts';
import { respondOrNote } from '../../service/replies.ts';
import { withGroups } from '../../service/responders.ts';
import type { SlackContext } from '../context.ts';
import type { Carried } from '../views/form.ts';
import { confirmSeveralModal } from '../views/several.ts';
import { correctItemTask, correctNamedTask } from './corrections.ts';
import { itemFor, labelsAt, stillVisible } from './items.ts';
import { decide } from './reviews.ts';
import { actOnSeveral } from './several.ts';

interface Form extends Carried {
  slack: SlackContext;
  actor: Actor;
  /** What the fields whose names start with this word hold. Blank text is nothing. */
  field: (name: string) => string[];
}

/** Resolves to the view that takes the modal's place. Without one, the modal closes. */
type Handler = (form: Form) => Promise<ModalView | undefined>;

/** By the modal's callback id. */
export const FORMS: Record<string, Handler> = {
  respond: onItem(({ slack, actor, field }, item) =>
    respondOrNote(slack.service, actor, item.id, {
      content: field('content')[0],
      selectedOptions: labelsAt(item, field('options')),
    }),
  ),

  edit: onItem(({ slack, actor, field }, item) =>
    decide(slack.service, actor, item, {
      decision: 'edit',
      editedContent: field('editedContent')[0],
    }),
  ),

  changes: onItem(({ slack, actor, field }, item) =>
    decide(slack.service, actor, item, { decision: 'changes', content: field('content')[0] }),
  ),

  decide: onItem(({ slack, actor, field }, item) =>
    decide(slack.service, actor, item, {
      decision: DECISIONS.find((decision) => field('decision').includes(decision)),
      content: field('content')[0],
      editedContent: field('editedContent')[0],
    }),
  ),

  async correct(form) {
    const { slack, actor, origin } = form;
    const saved = await correctItemTask(slack, actor, await itemIn(form), correctionIn(form));
    // Whoever began at the card sees the correction appear under it.
    return origin.channel ? undefined : saved;
  },

  'correct-task'(form) {
    const name = (field: string): string => form.field(field)[0]?.trim() ?? '';
    const task = { workflowId: name('workflowId'), taskId: name('taskId') };
    return correctNamedTask(form.slack, form.actor, task, correctionIn(form));
  },

  'hand-to': onItem(async ({ slack, actor, field }, item) => {
    const [assignee = ''] = field('assignee');
    const taker = await withGroups(slack.service, await slack.people.actor(assignee, {}), item);
    if (!mayRespond(item, taker))
      throw new Refusal('invalid', `That person may not answer ${item.id}. Choose another.`);
    await amendFeedback(slack.service, { actor }, item.id, { assignee });
  }),

  'acknowledge-several': async (form) =>
    actOnSeveral(form.slack, form.actor, 'acknowledge', await itemsTickedIn(form)),

  async 'dismiss-several'(form) {
    const items = await itemsTickedIn(form);
    if (items.some((item) => item.blocking && isOpen(item)))
      return confirmSeveralModal(items, form.origin);
    return actOnSeveral(form.slack, form.actor, 'dismiss', items);
  },

  'dismiss-confirmed': async (form) =>
    actOnSeveral(form.slack, form.actor, 'dismiss', await itemsTickedIn(form)),
};

function onItem(apply: (form: Form, item: Item) => Promise<unknown>): Handler {
  return async (form) => {
    await apply(form, await itemIn(form));
    return undefined;
  };
}

function itemIn({ slack, actor, origin, references: [reference = ''] }: Form): Promise<Item> {
  return itemFor(slack, actor.id, origin, reference);
}

function correctionIn({ field }: Form): NewCorrection {
  const supersedes = field('supersedes').map(Number);
  return parseInput(newCorrectionSchema, {
    issue: field('issue')[0] ?? '',
    requiredChanges: field('requiredChanges')[0],
    context: field('context')[0],
    supersedes: supersedes.length > 0 ? supersedes : undefined,
  });
}

async function itemsTickedIn({ slack, actor, references, field }: Form): Promise<Item[]> {
  const chosen = [...references, ...field('items')];
  if (chosen.length === 0) throw new Refusal('invalid', 'Tick at least one item.');
  const items = await stillVisible(slack, actor.id, chosen);
  if (items.length === chosen.length) return items;
  throw new Refusal(
    'forbidden',
    'Slack did not confirm that you may see all of these, so nothing was changed. Try again shortly.',
  );
}
