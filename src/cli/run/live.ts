import { printableLine } from '../../client/printable.ts';
import { outcomeInWords } from '../../core/run/history.ts';
import type { Place } from '../../core/run/schema.ts';
import type { RunEvent } from '../../runner/session.ts';
import { excerpt } from '../client/describe.ts';
import { waitInWords } from '../client/outcome.ts';
import { notice } from '../client/output.ts';

/** A line as each call begins and ends, which reads as well in a log as in a terminal. */
export function showLive(event: RunEvent): void {
  switch (event.type) {
    case 'started': {
      const { id, history, calls } = event.run;
      return notice(
        history.length > 0 ? `Resuming "${id}". Calls so far: ${calls}.` : `Starting "${id}".`,
      );
    }
    case 'warning':
      return notice(`handraise: warning: ${event.message}`);
    case 'calling':
      return notice(lineOf(event.place, `call ${event.call} …`));
    case 'waiting':
      return notice(waitInWords(event.item));
    case 'step': {
      const { step } = event;
      if (step.verdict === 'entered') return notice(`\n${printableLine(step.stage)}`);
      const wentWrong = ['fail', 'replan', 'error'].includes(step.verdict);
      const why = wentWrong && step.feedback ? `: ${excerpt(gistOf(step.feedback), 80)}` : '';
      return notice(lineOf(step, outcomeInWords(step) + why));
    }
  }
}

function lineOf({ iteration, role }: Place, news: string): string {
  return `  iteration ${iteration}  ${role.padEnd(9)}  ${news}`;
}

/** The first finding, without the lead that only repeats the verdict. */
function gistOf(feedback: string): string {
  return /^- (.*)/m.exec(feedback)?.[1] ?? feedback;
}
