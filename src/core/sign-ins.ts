import type { Outlet } from './feedback/delivery.ts';

/** Whom a sign-in stands for. A key is read anew on each request, so that revoking it takes effect. */
export type Holder = { keyHash: string } | { slackUser: string; name?: string; outlet: Outlet };

/** A browser's session, or a one-time link that can be traded for one. */
export interface SignIn {
  /** Of the token, which is not stored. */
  hash: string;
  kind: 'session' | 'link';
  holder: Holder;
  expiresAt: number;
}

/** What the inbox is told about the person in front of it. */
export interface Identity {
  id: string;
  name: string;
}
