import { expect, test } from 'vitest';
import { canSee } from '../../src/core/access.ts';
import { AGENT } from '../support/items.ts';

test.for<[string[] | undefined, string, boolean]>([
  [undefined, 'anything', true],
  [['*'], 'acme/api#12', true],
  [['billing'], 'billing', true],
  [['billing'], 'billing-eu', false],
  [['billing-*'], 'billing-', true],
  [['billing-*'], 'billing-eu/2', true],
  [['billing-*'], 'Billing-eu', false],
  [['billing-*'], 'old-billing-eu', false],
  [['*-eu'], 'billing-eu-2', false],
  [['acme/*#*'], 'acme/api#12', true],
  [['ab*ba'], 'aba', false],
  [['*a*a'], 'a', false],
  [['a.c', 'a?c', 'a[b]c'], 'abc', false],
  [['hr', 'billing-*'], 'billing-eu', true],
  [[`${'*a'.repeat(50)}b`], 'a'.repeat(200), false],
])('the scopes %j see %s: %s', ([scopes, workflowId, sees]) => {
  expect(canSee({ ...AGENT, scopes }, workflowId)).toBe(sees);
});
