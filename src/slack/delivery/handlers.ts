import { eraseInSlack } from '../../core/feedback/erase.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { Job, JobHandlers, JobResult, Work } from '../../core/jobs.ts';
import { reviseItem } from '../../service/items.ts';
import type { SlackContext } from '../context.ts';
import { readReply } from '../listeners/replies.ts';
import { readThread } from '../listeners/threads.ts';
import { renderNotice } from '../views/notice.ts';
import { postCard, updateCard } from './cards.ts';
import { postCorrection } from './corrections.ts';
import { eraseThread } from './erasure.ts';
import { FloodGuard } from './flood.ts';
import { remind, remindMany, sendDirect } from './reminders.ts';
import { type CardJob, markAnswer, offerAnswer, postNote, upload, whisper } from './threads.ts';
import type { Troubles } from './troubles.ts';

type ItemWork = Extract<Work, { feedbackId: string }>;
type Handler<W extends Work> = (job: Job<W>) => Promise<JobResult>;

export function slackHandlers(slack: SlackContext, troubles: Troubles): JobHandlers {
  const { store, outlet } = slack.service;
  const flood = new FloodGuard();

  function alone<W extends Work>(send: Handler<W>): Handler<W> {
    return (job) => troubles.attempt(job, undefined, () => send(job));
  }

  function withItem<W extends ItemWork>(
    send: (job: Job<W>, item: Item) => Promise<JobResult>,
  ): Handler<W> {
    return async (job) => {
      const item = await store.feedback.get(job.work.feedbackId);
      // What was asked in the sandbox stays there, and what was asked for real stays out of it.
      const belongs = item && (item.tracking.sandbox === true) === (outlet === 'sandbox');
      const result = await troubles.attempt(job, item, async () =>
        belongs ? send(job, item) : 'skipped',
      );
      // It may have been erased while its text was on the way.
      const latest =
        result !== 'skipped' && !item?.erasedAt && (await store.feedback.get(job.work.feedbackId));
      if (latest && latest.tracking.erasedOnRequest)
        await reviseItem(slack.service, latest.id, eraseInSlack);
      return result;
    };
  }

  function withCard<W extends ItemWork>(
    send: (slack: SlackContext, work: CardJob<W>) => Promise<JobResult>,
  ): Handler<W> {
    return withItem(async (job, item) => {
      const { card } = item.tracking;
      return card ? send(slack, { job, item, card }) : 'skipped';
    });
  }

  return {
    'post-card': withItem((job, item) => postCard(slack, flood, job, item)),
    'update-card': withCard((_, { item, card }) => updateCard(slack, item, card)),
    'post-note': withCard(postNote),
    'post-correction': alone((job) => postCorrection(slack, job)),
    upload: withCard(upload),
    remind: withCard(remind),
    'remind-many': alone((job) => remindMany(slack, flood, job)),
    dm: alone((job) => sendDirect(slack, job)),
    erase: alone(({ work }) => eraseThread(slack, work)),
    'read-thread': withCard(readThread),
    'read-reply': alone(({ work }) => readReply(slack, work.reply)),
    'mark-answer': withCard(markAnswer),
    'offer-answer': withCard(offerAnswer),
    tell: alone(({ work }) =>
      whisper(slack, work, work.user, renderNotice(work.text, work.responders)),
    ),
  };
}
