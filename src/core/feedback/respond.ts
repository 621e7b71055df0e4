import type { Actor } from '../access.ts';
import { invalid } from '../errors.ts';
import { nearest } from '../input/nearest.ts';
import { requireResponder } from '../policy/responders.ts';
import { iso } from '../time.ts';
import { close } from './close.ts';
import type { Draft } from './draft.ts';
import { expire } from './expiry.ts';
import { type Item, labelNamed, optionsOf, tooLate } from './item.ts';
import type { Answer } from './requests.ts';
import { outcomeOf, verdictOf } from './review.ts';
import type { Feedback, FeedbackResponse } from './schema.ts';

type Substance = Pick<
  FeedbackResponse,
  'content' | 'selectedOption' | 'selectedOptions' | 'decision' | 'editedContent'
>;

/** `time` is when the person gave the answer, if that was before now. */
export function respond(draft: Draft, actor: Actor, answer: Answer, time = draft.now): void {
  const { item } = draft;
  requireResponder(item, actor, 'answer');
  const substance = substanceOf(item, answer);
  if (item.response?.respondedBy === actor.id && isSame(item.response, substance)) return;
  if (!canBeAnswered(item)) throw tooLate(item);

  // An answer is late by its own time, whenever the sweep ran, and if the agent has moved on.
  expire(draft, time);
  const { dismissal, tracking } = draft.item;
  const inTime = dismissal?.reason === 'expired' && time < Date.parse(dismissal.at);
  if (inTime && !tracking.dismissalRead) draft.set({ dismissal: undefined });

  const at = iso(time);
  const response: FeedbackResponse = {
    ...substance,
    respondedBy: actor.id,
    respondedByName: actor.name,
    onBehalfOf: answer.respondedBy,
    respondedAt: at,
    via: actor.via,
  };
  close(draft, {
    status: 'resolved',
    outcome: outcomeOf(response.decision),
    response,
    resolvedAt: iso(draft.now),
  });
  draft.log('feedback.resolved', actor);
}

/** A dismissed item still can, unless its agent withdrew it or it was erased. */
export function canBeAnswered({ response, dismissal, erasedAt }: Feedback): boolean {
  return !response && !erasedAt && dismissal?.reason !== 'withdrawn';
}

function substanceOf(item: Item, answer: Answer): Substance {
  const chosen = chosenLabels(item, answer);
  if (chosen.length > 1 && !item.multiSelect) {
    throw invalid({ path: 'selectedOptions', message: `${item.id} takes one option. Choose one.` });
  }
  if (item.artifact) return verdictOf(item, answer, chosen[0]);
  if (answer.decision ?? answer.editedContent) {
    const path = answer.decision ? 'decision' : 'editedContent';
    throw invalid({
      path,
      message: `${item.id} has no artifact to decide on. Send content or an option.`,
    });
  }

  const content = answer.content ?? chosen.join(', ');
  if (!content)
    throw invalid({ path: 'content', message: 'Write an answer, or choose an option.' });
  if (chosen.length === 0) return { content };
  return item.multiSelect
    ? { content, selectedOptions: chosen }
    : { content, selectedOption: chosen[0] };
}

/** In the order in which they were offered. */
function chosenLabels(item: Item, { selectedOption, selectedOptions = [] }: Answer): string[] {
  const labels = optionsOf(item).map(({ label }) => label);
  const resolve = (path: string, written: string): string => {
    const label = labelNamed(item, written);
    if (label !== undefined) return label;
    const message = labels.length
      ? `${item.id} has no such option. Did you mean "${nearest(written, labels)}"?`
      : `${item.id} has no options. Send content instead.`;
    throw invalid({ path, message });
  };
  const chosen = selectedOptions.map((written) => resolve('selectedOptions', written));
  if (selectedOption !== undefined) chosen.push(resolve('selectedOption', selectedOption));
  return labels.filter((label) => chosen.includes(label));
}

function isSame(one: Substance, other: Substance): boolean {
  const essence = (of: Substance): string =>
    JSON.stringify([
      of.content,
      of.selectedOption,
      of.selectedOptions,
      of.decision,
      of.editedContent,
    ]);
  return essence(one) === essence(other);
}
