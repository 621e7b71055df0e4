import { z } from 'zod';
import { loadEnvironment, readVariables } from '../../config/environment.ts';
import { readSettings } from '../../config/settings.ts';
import { SetupError } from '../../core/errors.ts';
import { positiveDuration } from '../../core/input/fields.ts';
import { parseInput } from '../../core/input/parse.ts';
import type { Finding } from '../../slack/doctor/finding.ts';
import { examineWorkspace } from '../../slack/doctor/workspace.ts';
import { Report } from './report.ts';
import { addressOf, examineService } from './running.ts';

const optionsSchema = z.object({ live: z.boolean().optional(), timeout: positiveDuration });
const clientSchema = z.object({
  HANDRAISE_URL: z.url({ protocol: /^https?$/, error: 'Give an http or https URL.' }).optional(),
  HANDRAISE_KEY: z.string().optional(),
});

export async function doctor(options: object): Promise<void> {
  const { live, timeout } = parseInput(optionsSchema, options);
  const environment = loadEnvironment();
  const settings = readSettings(environment);
  const { HANDRAISE_URL: named, HANDRAISE_KEY: key } = readVariables(clientSchema, environment);
  const { slack, policy } = settings;
  if (typeof slack !== 'object') {
    throw new SetupError(
      'Slack is not set up. Set SLACK_BOT_TOKEN, SLACK_APP_TOKEN and SLACK_CHANNEL.',
    );
  }

  const report = new Report();
  for await (const finding of examineWorkspace(slack, policy)) report.add(finding);
  const url = named?.replace(/\/+$/, '') ?? addressOf(settings);
  const running = await examineService(url);
  if (running) report.add(running);
  else if (named || !live) report.add(absence(url, named !== undefined));

  if (live && report.failures > 0) console.log('\nNothing was posted: mend the above first.');
  else if (live) {
    const { examineLive } = await import('./live.ts');
    await examineLive({ settings, slack, running: running && { url, key }, timeout }, report);
  }
  process.exitCode = report.conclude();
}

function absence(url: string, expected: boolean): Finding {
  const subject = 'service';
  if (expected) {
    const detail = `Nothing answers at ${url}. Start the service, or correct HANDRAISE_URL.`;
    return { verdict: 'failed', subject, detail };
  }
  const detail = `None runs at ${url}, so nothing shows yet that clicks arrive. Try --live.`;
  return { verdict: 'open', subject, detail };
}
