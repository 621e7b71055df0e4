import type { LogEvent } from '../events.ts';
import type { Item } from '../feedback/item.ts';
import { chosenIn } from '../feedback/words.ts';
import { correctionText } from '../task/brief.ts';
import type { Task } from '../task/task.ts';
import type { Message } from './schema.ts';

interface Subject {
  event: LogEvent;
  item?: Item;
  task?: Task;
}

type Words = Omit<Message, 'id' | 'at' | 'author'>;

/** The events that are something said or decided. Their words are read from what they point to. */
const READERS = {
  'feedback.created': ({ item }) =>
    item && { type: 'question', content: item.content, artifact: item.artifact?.name },
  'feedback.resolved': ({ item }) => {
    if (!item?.response) return undefined;
    const { content, respondedByName, decision } = item.response;
    return {
      type: 'answer',
      content,
      authorName: respondedByName,
      selectedOptions: chosenIn(item.response),
      decision,
      artifact: item.artifact?.name,
    };
  },
  'feedback.noted': ({ item, event }) => {
    const note = item?.notes[Number(event.detail?.['note'])];
    return note && { type: 'note', content: note.content, authorName: note.authorName };
  },
  'feedback.dismissed': ({ item, event }) => ({
    type: 'dismissal',
    content: item?.dismissal?.note ?? '',
    authorName: item?.dismissal?.byName,
    reason: detailOf(event, 'reason'),
  }),
  'correction.created': (subject) => ofCorrection('correction', subject),
  'correction.addressed': (subject) => ofCorrection('correction_addressed', subject),
  'workflow.advanced': ofStage,
  'workflow.returned': ofStage,
  'workflow.released': ({ event }) => ({
    type: 'release',
    content: detailOf(event, 'reason') ?? '',
  }),
} satisfies Partial<Record<LogEvent['type'], (subject: Subject) => Words | undefined>>;

export const MESSAGE_EVENTS = Object.keys(READERS) as (keyof typeof READERS)[];

export function messageOf(subject: Subject): Message | undefined {
  const { id, type, at, actor, feedbackId } = subject.event;
  const words = READERS[type as keyof typeof READERS](subject);
  return words && { id, at, author: actor, feedbackId, taskId: subject.item?.taskId, ...words };
}

export function detailOf({ detail }: LogEvent, name: string): string | undefined {
  return detail?.[name]?.toString();
}

function ofCorrection(
  type: 'correction' | 'correction_addressed',
  { event, task }: Subject,
): Words | undefined {
  const correction = task?.corrections.find(
    ({ number }) => number === event.detail?.['correction'],
  );
  if (!correction) return undefined;
  const about = { type, taskId: task?.name, correction: correction.number };
  return type === 'correction'
    ? { ...about, content: correctionText(correction), authorName: correction.createdByName }
    : { ...about, content: correction.how ?? '' };
}

function ofStage({ event }: Subject): Words {
  const stageIndex = Number(event.detail?.['stageIndex']);
  return {
    type: 'stage',
    content: detailOf(event, 'reason') ?? '',
    stageIndex,
    stage: detailOf(event, 'stage'),
  };
}
