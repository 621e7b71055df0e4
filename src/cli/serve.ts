import { loadEnvironment } from '../config/environment.ts';
import { readSettings } from '../config/settings.ts';
import { type Server, startServer } from '../server.ts';
import { createKey } from '../service/keys.ts';
import { withStore } from './database.ts';
import { openLog } from './log.ts';
import { toldToStop } from './stopping.ts';

const TRIAL_QUESTION = {
  content: 'Which queue should the importer use?',
  options: ['pg-boss', 'BullMQ', 'Amazon SQS'],
};

export async function serve(options: { slack: boolean }): Promise<void> {
  const environment = loadEnvironment();
  const settings = readSettings(environment, options);
  const log = openLog(environment);
  const stopped = toldToStop(log);

  await withStore(async (store) => {
    const server = await startServer({ settings, store, log });
    console.log(await greeting(server));
    await stopped;
    await server.close();
  });
}

async function greeting({ url, sandbox, service }: Server): Promise<string> {
  const listening = `Handraise is listening on ${url} (API reference: ${url}/docs)
That address is also the inbox. To sign in, make a key: handraise keys create NAME --role human`;
  if (service.outlet === 'none')
    return `${listening}\nSlack is off: no card or reminder is posted.`;
  if (!sandbox) return listening;

  const key = await createKey(service, { name: 'trial-agent', role: 'agent' }, true);
  return `${listening}

Slack is not set up, so a SANDBOX stands in for it. Nothing reaches a real workspace.

1. Open the sandbox:  ${sandbox.url}

2. In another terminal, ask as an agent would. This waits for your answer:

curl -s '${url}/v1/feedback?wait=300' -H 'Authorization: Bearer ${key}' -d '${JSON.stringify(TRIAL_QUESTION)}'

3. Click an option on the card, and curl prints the answer.
`;
}
