import { ROLE_NAMES } from '../core/run/history.ts';
import type { AgentRole, Step } from '../core/run/schema.ts';
import { type Definition, type Stage, stageNamed } from './definition.ts';

export interface Turn {
  stage: Stage;
  iteration: number;
}

export interface Call extends Turn {
  do: 'call';
  role: AgentRole;
}

export interface Ask extends Turn {
  do: 'ask';
  /** `review`: the work passed. `limit`: it will not. `trouble`: an agent failed twice. */
  about: 'review' | 'limit' | 'trouble';
}

export interface Enter {
  do: 'enter';
  stage: Stage;
  /** Why the work comes back here. */
  reason?: string;
}

export type Next =
  Enter | Call | Ask | (Turn & { do: 'verify' }) | { do: 'finish' } | { do: 'abort' };

/** The whole of a run's logic: what to do, given what has been recorded. */
export function nextStep(definition: Definition, steps: Step[]): Next {
  const last = steps.at(-1);
  if (!last) return onward(definition, steps);
  const stage = stageNamed(definition, last.stage);
  const turn = { stage, iteration: last.iteration };

  switch (last.verdict) {
    case 'entered':
      return begin(stage, steps);
    case 'reject':
      return { do: 'abort' };
    case 'approve':
      return onward(definition, steps, stage);
    case 'edit':
      // An edit has feedback only if the data in it can no longer be read.
      return last.feedback ? begin(stage, steps) : onward(definition, steps, stage);
    case 'changes':
      if (stage.worker) return begin(stage, steps);
      return back(definition, stage.backTo, findingsIn(roundOf(steps, turn)));
    case 'error':
      if (steps.at(-2)?.verdict === 'error') return { do: 'ask', about: 'trouble', ...turn };
      return proceed(definition, steps, turn);
    default:
      return proceed(definition, steps, turn);
  }
}

/** The usable results of one iteration. */
export function roundOf(steps: Step[], { stage, iteration }: Turn): Step[] {
  return steps.filter(
    (step) =>
      step.stage === stage.name &&
      step.iteration === iteration &&
      ['done', 'pass', 'fail', 'replan'].includes(step.verdict),
  );
}

export function findingsIn(round: Step[]): string {
  return round
    .filter(({ feedback }) => feedback)
    .map(({ role, feedback }) => `**${ROLE_NAMES[role]}:** ${feedback}`)
    .join('\n\n');
}

/** A stage's iterations are numbered on, however often the work returns to it. */
export function iterationsOf(stage: Stage, steps: Step[]): number {
  return steps.findLast((step) => step.stage === stage.name)?.iteration ?? 0;
}

function begin(stage: Stage, steps: Step[]): Next {
  const turn = { stage, iteration: iterationsOf(stage, steps) + 1 };
  return stage.worker
    ? { do: 'call', role: stage.worker.role, ...turn }
    : { do: 'verify', ...turn };
}

/** Completes the iteration, and then judges it. */
function proceed(definition: Definition, steps: Step[], turn: Turn): Next {
  const { stage, iteration } = turn;
  const round = roundOf(steps, turn);
  const objection = round.find(({ verdict }) => verdict === 'fail' || verdict === 'replan');
  const due = [stage.worker?.role, ...stage.checks].find(
    (role) => role && !round.some((step) => step.role === role),
  );
  if (due === 'rules') return { do: 'verify', ...turn };
  // No call is spent on work that code has already refused.
  if (due && objection?.role !== 'rules') return { do: 'call', role: due, ...turn };

  if (!objection) {
    if (stage.review || wasRefused(stage, steps)) return { do: 'ask', about: 'review', ...turn };
    return onward(definition, steps, stage);
  }
  if (objection.verdict === 'replan') {
    const replans = steps.filter(({ verdict }) => verdict === 'replan').length;
    if (replans > definition.maxReplans) return { do: 'ask', about: 'limit', ...turn };
    const reason = `Sent back from ${stage.name}.\n\n${objection.feedback ?? ''}`;
    return back(definition, objection.target, reason);
  }
  const grant = steps.findLast(({ verdict }) => ['entered', 'changes', 'edit'].includes(verdict));
  const used = iteration - (grant?.iteration ?? 0);
  return used < stage.maxIterations ? begin(stage, steps) : { do: 'ask', about: 'limit', ...turn };
}

/** What a person has turned down, only a person lets through. */
function wasRefused(stage: Stage, steps: Step[]): boolean {
  const decision = steps.findLast(
    (step) => step.stage === stage.name && step.role === 'person' && step.verdict !== 'retry',
  );
  return decision?.verdict === 'changes' || decision?.verdict === 'reject';
}

function back(definition: Definition, target = '', reason: string): Enter {
  return { do: 'enter', stage: stageNamed(definition, target), reason };
}

function onward({ stages }: Definition, steps: Step[], left?: Stage): Next {
  const picked = steps.findLast((step) => step.picked)?.picked ?? [];
  const stage = stages
    .slice(left ? stages.indexOf(left) + 1 : 0)
    .find(({ name, optional }) => !optional || picked.includes(name));
  return stage ? { do: 'enter', stage } : { do: 'finish' };
}
