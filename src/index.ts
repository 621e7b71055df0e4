export { HandraiseError } from './client/errors.ts';
export { type AskOptions, Handraise } from './client/handraise.ts';
export type { NewFeedback } from './client/resources/feedback.ts';
export type { AskResult } from './client/result.ts';
export type { HandraiseOptions } from './client/settings.ts';
export type { WaitOptions } from './client/waiting.ts';
export type { LogEvent } from './core/events.ts';
export type { Feedback } from './core/feedback/schema.ts';
