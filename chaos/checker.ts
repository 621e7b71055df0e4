// Compares what agents, people and Slack each saw. It imports none of the service's code.
import { isDeepStrictEqual } from 'node:util';
import type { Activity, Message } from '../src/sandbox/index.ts';

interface Answer {
  by: string;
  says: string;
}

export const WITHDRAWN: Answer = { by: 'its agent', says: 'withdrawn' };

/** Someone's try at closing an item. */
export interface Attempt extends Answer {
  kind: 'click' | 'reply' | 'withdrawal';
  began: number;
  /** When they were shown that it went through. For a reply, Slack's storing it is enough. */
  acknowledged?: number;
}

/** One question, as its agent and the people who answered it remember it. */
export interface Testimony {
  content: string;
  /** Set once the service has accepted it. */
  id?: string;
  heard?: Answer;
  attempts: Attempt[];
  errors: string[];
}

export interface Evidence {
  testimonies: Testimony[];
  /** Slack's record of all that the app did, and what it shows in the end. */
  activity: readonly Activity[];
  messages: Message[];
  /** What the public API says in the end. */
  items: { id: string; content: string; response?: { content: string; respondedBy: string } }[];
  events: { type: string; feedbackId?: string }[];
  crashes: string[];
}

export function isCardOf({ content }: Testimony, { kind, message }: Activity) {
  return (
    kind === 'post' && message.buttons.includes('Respond') && message.visibleText.includes(content)
  );
}

export function isReminder({ kind, message }: Activity) {
  return kind === 'post' && /still waiting after|waiting for a person/.test(message.visibleText);
}

type Rule = (testimony: Testimony, evidence: Evidence) => Iterable<string>;

const RULES: Record<string, Rule> = {
  *'one item'({ content, id, errors }, { items }) {
    const ids = items.filter((item) => item.content === content).map((item) => item.id);
    if (!id || ids.join() !== id) yield `the service holds [${ids.join()}]`;
    yield* errors;
  },

  // A second card counts even if it was deleted afterwards: people were notified of it.
  *'one card'(testimony, evidence) {
    const posted = evidence.activity.filter((seen) => isCardOf(testimony, seen)).length;
    if (posted > 1) yield `${posted} cards were posted`;
    if (posted === 0 && !isDeepStrictEqual(testimony.heard, WITHDRAWN)) yield 'no card was posted';
    if (posted > 0 && cardsLeft(testimony, evidence).length === 0) yield 'its card is gone';
  },

  *'answers arrive'({ attempts, heard }) {
    const acknowledged = attempts.filter((attempt) => attempt.acknowledged !== undefined);
    if (!heard) {
      yield `its agent still waits, after ${acknowledged.length} acknowledged answers`;
      return;
    }
    const winner = attempts.find(({ by, says }) => by === heard.by && says === heard.says);
    if (!winner) {
      yield `its agent heard "${heard.says}" from ${heard.by}, who never said so`;
      return;
    }
    // A reply is applied some time after Slack stores it, so a later click may fairly beat it.
    for (const { kind, by, acknowledged: at = Infinity } of acknowledged) {
      if (kind !== 'reply' && at < winner.began)
        yield `the ${kind} of ${by} was acknowledged, yet a later ${winner.kind} won`;
    }
  },

  *'one answer'(testimony, { activity, items, events }) {
    const { id, heard, content } = testimony;
    const response = items.find((item) => item.id === id)?.response;
    const kept = response ? { by: response.respondedBy, says: response.content } : WITHDRAWN;
    if (heard && (kept.by !== heard.by || kept.says !== heard.says))
      yield `its agent heard "${heard.says}" from ${heard.by}, but "${kept.says}" from ${kept.by} is kept`;
    const resolved = countOf('feedback.resolved', id, events);
    if (resolved > 1) yield `it was resolved ${resolved} times`;
    for (const { message } of activity) {
      const shown = message.visibleText.includes(content) && answerOn(message);
      if (shown && heard && shown !== heard.says) yield `its card once showed "${shown}"`;
    }
  },

  *'closed cards'(testimony, evidence) {
    const { heard } = testimony;
    if (!heard) return;
    for (const card of cardsLeft(testimony, evidence)) {
      if (card.buttons.length > 0) yield `its card still offers ${card.buttons.join(', ')}`;
      else if (!isDeepStrictEqual(heard, WITHDRAWN) && !answerOn(card))
        yield 'its card shows no answer';
    }
  },

  *'one of each reminder'({ id, content }, { activity, events }) {
    const sent = activity.filter(
      (seen) => seen.message.visibleText.includes(content) && isReminder(seen),
    );
    const due = countOf('feedback.reminded', id, events);
    if (sent.length > due) yield `${sent.length} were sent, and ${due} were due`;
    // Reminders that wait together become one, so the count alone could hide a repeat.
    const distinct = new Set(sent.map(({ message }) => JSON.stringify(message.metadata)));
    if (distinct.size < sent.length) yield 'one was sent twice';
  },
};

export function violationsIn(evidence: Evidence): string[] {
  const violations = evidence.crashes.map((words) => `A server ended by itself: ${words}`);
  for (const testimony of evidence.testimonies) {
    for (const [name, rule] of Object.entries(RULES)) {
      for (const problem of rule(testimony, evidence))
        violations.push(`${name}: ${testimony.id ?? testimony.content}: ${problem}`);
    }
  }
  return violations;
}

function cardsLeft(testimony: Testimony, { activity, messages }: Evidence) {
  const posted = activity.filter((seen) => isCardOf(testimony, seen));
  return messages.filter(({ ts }) => posted.some(({ message }) => message.ts === ts));
}

function answerOn({ visibleText }: Message) {
  return /^Answer:\s+(.+)$/m.exec(visibleText)?.[1];
}

function countOf(type: string, id: string | undefined, events: Evidence['events']) {
  return events.filter((event) => event.type === type && event.feedbackId === id).length;
}
