import { setTimeout as sleep } from 'node:timers/promises';
import type { Sandbox } from '../src/sandbox/index.ts';
import type { Cast } from './cast.ts';
import { type Evidence, violationsIn } from './checker.ts';
import type { Fleet } from './fleet.ts';
import type { Round } from './schedule.ts';

export interface Stage {
  sandbox: Sandbox;
  fleet: Fleet;
  cast: Cast;
}

/** How long a kill waits for its moment. A post may have to wait for a dead sender's lease to end. */
const PATIENCE = { post: 9000, update: 2000, click: 4000, socket: 3000 };
const OUTAGE = 400;
/** Longer than a job's lease, so that what the last kill interrupted has been taken up again. */
const SILENCE = 12_000;
const LONGEST_DRAIN = 120_000;

/** Plays one round, and returns the moment at which its kill really came. */
export async function play(round: Round, stage: Stage): Promise<Round['moment']> {
  const { sandbox, fleet, cast } = stage;
  const { faults } = sandbox;
  const starting = fleet.revive();
  if (round.moment !== 'start') await untilConnected(stage);
  for (const { method, fault } of round.failingCalls) faults.fail(method, fault, { times: 1 });

  const ask = () => round.questions.forEach((question) => cast.ask(question));

  if (round.moment === 'start') {
    ask();
    await sleep(round.killAfter);
    await fleet.kill(starting);
    return 'start';
  }
  await sleep(round.troubleAfter);
  faults[round.trouble]();
  if (round.trouble === 'outage') {
    await sleep(OUTAGE);
    faults.clear();
  }
  ask();
  const moment = await killAt(round.moment, round, stage);
  faults.clear();
  return moment;
}

/** A server that is always killed before its socket opens would hear no click at all. */
async function untilConnected({ sandbox, fleet }: Stage) {
  await fleet.ready();
  const giveUpAt = Date.now() + PATIENCE.socket;
  while (sandbox.connections === 0 && Date.now() < giveUpAt) await sleep(20);
}

async function killAt(
  moment: Exclude<Round['moment'], 'start'>,
  { victim, killAfter }: Round,
  { sandbox, fleet, cast }: Stage,
) {
  let killing: Promise<void> | undefined;
  let came: Round['moment'] = 'random';
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, moment === 'random' ? killAfter : PATIENCE[moment]);
    // The signal leaves at once, before Slack replies or the server takes its next step.
    const strike = () => {
      came = moment;
      killing ??= fleet.kill(moment === 'click' ? victim : fleet.sender);
      clearTimeout(timer);
      resolve();
      return killing;
    };
    if (moment === 'click') cast.once('click', () => void strike());
    if (moment === 'post') sandbox.faults.fail('chat.postMessage', { afterApplying: strike });
    if (moment === 'update') sandbox.faults.fail('chat.update', { afterApplying: strike });
  });
  cast.removeAllListeners('click');
  await (killing ??= fleet.kill(victim));
  return came;
}

/** With no more faults, waits until all is quiet and in order, or else until the time is up. */
export async function drain(stage: Stage, signal: AbortSignal): Promise<Evidence> {
  const { sandbox, fleet, cast } = stage;
  sandbox.faults.clear();
  fleet.revive();
  await fleet.ready();
  const began = Date.now();
  while (Date.now() < began + LONGEST_DRAIN) {
    await sleep(2000, undefined, { signal });
    const lastSeen = Math.max(began, sandbox.activity.at(-1)?.at ?? 0);
    if (cast.busy > 0 || Date.now() < lastSeen + SILENCE) continue;
    const evidence = await evidenceFrom(stage);
    if (violationsIn(evidence).length === 0) return evidence;
  }
  return evidenceFrom(stage);
}

async function evidenceFrom({ sandbox, fleet, cast }: Stage): Promise<Evidence> {
  const client = cast.client();
  const activity = [...sandbox.activity];
  const messages = sandbox.messages();
  const items = [];
  for await (const item of client.feedback.all()) items.push(item);
  const events = [];
  let page = await client.events.list({ cursor: 0 });
  while (page.items.length > 0) {
    events.push(...page.items);
    page = await client.events.list({ cursor: page.nextCursor });
  }
  return {
    testimonies: cast.testimonies,
    crashes: fleet.crashes,
    activity,
    messages,
    items,
    events,
  };
}
