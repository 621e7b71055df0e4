import type { NewFeedback } from '../../client/resources/feedback.ts';
import type { WorkflowState } from '../../core/workflow/schema.ts';
import { connect, RETRY_FOR } from './connect.ts';
import { fieldsFrom, type ItemFlags } from './fields.ts';
import { misuse, requiredText } from './input.ts';
import { conclude, type WaitFlags, watching } from './outcome.ts';
import { EXIT, notice, print, progress } from './output.ts';

interface AskFlags extends ItemFlags, WaitFlags, Pick<NewFeedback, 'type' | 'multiSelect'> {
  file?: string;
  option?: string[];
  recommend?: string;
  wait: boolean;
}

export async function ask(question: string | undefined, flags: AskFlags): Promise<void> {
  const request: NewFeedback = {
    ...fieldsFrom(flags),
    type: flags.type,
    multiSelect: flags.multiSelect,
    options: optionsFrom(flags),
    content: await requiredText(question, flags.file),
  };
  const handraise = connect(RETRY_FOR.beforeWaiting);
  if (flags.wait) return conclude(await handraise.ask(request, watching(flags)), flags);
  const item = await handraise.feedback.create(request);
  print(flags, item, item.id);
}

function optionsFrom({ option: labels, recommend }: AskFlags): NewFeedback['options'] {
  if (recommend !== undefined && !labels?.includes(recommend)) {
    throw misuse('--recommend must repeat the label of an --option.');
  }
  return labels?.map((label) => (label === recommend ? { label, recommended: true } : label));
}

export async function wait(id: string, flags: WaitFlags): Promise<void> {
  conclude(await connect(RETRY_FOR.beforeWaiting).wait(id, watching(flags)), flags);
}

export async function gate(id: string, flags: WaitFlags): Promise<void> {
  const workflow = await connect(RETRY_FOR.beforeWaiting).workflows.waitForGate(id, {
    timeout: flags.timeout,
    onUpdate: (state) => progress(gateInWords(state)),
  });
  print(flags, workflow);
  if (!workflow.blocked) return;
  notice(`Time is up. ${gateInWords(workflow)}`);
  process.exitCode = EXIT.unanswered;
}

function gateInWords({ id, blocked, blockedBy }: WorkflowState): string {
  return blocked ? `${id} is held by ${blockedBy.join(', ')}.` : `${id} is clear.`;
}
