export type { Feedback } from './core/feedback/schema.ts';
