import { MAX_CONTENT } from '../../core/feedback/schema.ts';
import { count } from '../../core/input/fields.ts';
import { type AskResult, commentIn } from '../result.ts';
import { type AdapterOptions, askOrWithdraw, keyFrom, whyUnanswered } from './asking.ts';
import { describeCall, type ToolCall } from './describe-call.ts';

export interface Verdict {
  approved: boolean;
  /** For the model: who decided and what they wrote, or why nobody did. */
  reason: string;
}

const ALLOW = 'Allow';
const DENY = 'Deny';

/**
 * Only the choice of Allow approves. Asking again with the same `occasion` takes up the same card,
 * and its answer: so it must name this one call, which a model's own ids, such as `call_0`, do not.
 */
export async function askApproval(
  call: ToolCall,
  options: AdapterOptions,
  occasion?: unknown[],
): Promise<Verdict> {
  const content = describeCall(call);
  if (content.length > MAX_CONTENT) {
    const reason = `Nobody was asked: this call is over the limit of ${count(MAX_CONTENT)} characters that a person can be shown. Do it in smaller steps.`;
    return { approved: false, reason };
  }
  const question = {
    content,
    type: options.type ?? 'clarification',
    options: [ALLOW, DENY],
    idempotencyKey: occasion && (await keyFrom(occasion, content)),
  };
  return verdictOn(await askOrWithdraw(question, options));
}

function verdictOn(result: AskResult): Verdict {
  if (result.outcome !== 'answered') {
    return { approved: false, reason: `Not approved. ${whyUnanswered(result)}` };
  }
  const approved = result.choice === ALLOW;
  const { response } = result.item;
  const who = response?.respondedByName ?? response?.respondedBy;
  const decision = `${approved ? 'Allowed' : 'Denied'} by ${who}`;
  const words = commentIn(response);
  return { approved, reason: words ? `${decision}: ${words}` : `${decision}.` };
}
