import { readFileSync } from 'node:fs';
import { fenced, paragraphs } from '../core/markdown.ts';
import type { Step } from '../core/run/schema.ts';
import { correctionText } from '../core/task/brief.ts';
import type { Correction } from '../core/task/schema.ts';
import { type Definition, type Stage, stagesBefore } from './definition.ts';
import { type Call, findingsIn, roundOf } from './next.ts';
import { planText } from './plan.ts';
import { documentsFor, type Inheritance, latestDraft, tasksOf } from './recorded.ts';

interface Material {
  definition: Definition;
  steps: Step[];
  inheritance: Inheritance;
  /** The idea or the change. */
  input?: string;
  /** The stage's pending corrections, as Markdown. */
  brief?: string;
  /** Those that an earlier iteration addressed. */
  standing: Correction[];
}

export function promptFor(call: Call, material: Material): string {
  const isWorker = call.role === call.stage.worker?.role;
  const body = isWorker ? workerPrompt(call, material) : checkPrompt(call, material);
  return `${paragraphs(body, secondTry(material.steps))}\n`;
}

function workerPrompt({ stage, iteration }: Call, material: Material): string {
  const { steps, inheritance, brief } = material;
  const draft = latestDraft(stage, steps);
  const previous = draft?.work ?? inheritance.documents.get(stage.artifact);
  const entry = steps.findLast(({ verdict }) => verdict === 'entered');
  return paragraphs(
    stage.worker?.prompt.trim(),
    background(stage, material),
    section('Your previous work', previous && fenced(previous)),
    section('Why the work is back with you', entry?.feedback),
    section(
      'What the checks found',
      findingsIn(roundOf(steps, { stage, iteration: iteration - 1 })),
    ),
    section('What to repair in the edited version', draft?.feedback),
    brief?.trim(),
    instructions('worker'),
    stage.result && instructions(`result-${stage.result.replace('_', '-')}`),
    stage.result === 'stages' && choices(material.definition.stages.filter((one) => one.optional)),
  );
}

function checkPrompt({ stage, role }: Call, material: Material): string {
  const { definition, steps } = material;
  const { work = '', diff } = latestDraft(stage, steps) ?? {};
  const earlier = stagesBefore(definition, stage).filter(({ worker }) => worker);
  return paragraphs(
    role === 'critic' ? stage.critic?.trim() : undefined,
    section('The assignment that the worker had', fenced(stage.worker?.prompt ?? '')),
    background(stage, material),
    section('The work to judge', fenced(work)),
    section('Changes to the files since the run began', diff && fenced(diff, 'diff')),
    instructions(role),
    role === 'critic' && choices(earlier),
  );
}

function background(stage: Stage, material: Material): string {
  const { definition, steps, inheritance, input, standing } = material;
  const documents = [...documentsFor(definition, stage, steps, inheritance)];
  const tasks = tasksOf(steps, inheritance);
  return paragraphs(
    section('The request', input),
    ...documents.map(([name, content]) => section(`Accepted: ${name}`, fenced(content))),
    section('The tasks as they stand', tasks && fenced(planText(tasks), 'json')),
    section('Earlier corrections, which still apply', paragraphs(...standing.map(correctionText))),
  );
}

function secondTry(steps: Step[]): string | undefined {
  const sinceSuccess = steps.slice(
    steps.findLastIndex(({ verdict }) => verdict !== 'error' && verdict !== 'retry') + 1,
  );
  const said = (verdict: Step['verdict']): string | undefined =>
    sinceSuccess.findLast((step) => step.verdict === verdict)?.feedback;
  return paragraphs(
    section('Your last answer could not be used', said('error')),
    section('A person adds', said('retry')),
  );
}

function choices(stages: Stage[]): string {
  return `Stages that you may name: ${stages.map(({ name }) => name).join(', ') || 'none'}.`;
}

function section(title: string, body?: string): string | undefined {
  return body && `# ${title}\n\n${body}`;
}

/** How each role is to answer. The engine reads the answers, so these are not ejected. */
function instructions(name: string): string {
  return readFileSync(new URL(`prompts/${name}.md`, import.meta.url), 'utf8').trim();
}
