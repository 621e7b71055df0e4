import { fileURLToPath } from 'node:url';
import { Program } from '../test/support/program.ts';

export const CONNECTIONS = 32;
export const BODY_BYTES = 1024;

const SCRIPT = fileURLToPath(new URL('load.lua', import.meta.url));
/** The script puts a serial number here, so that no body repeats. */
const SERIAL = '0000000';
const PROSE = `The importer reads invoices from three regional exports and retries each failed row.
Since Tuesday the retry table has grown faster than workers drain it, and two customers saw duplicate
charges. I can move the work to a proper queue, but that choice affects deployment, monitoring and
who gets paged at night. Postgres already runs in every environment; Redis exists only in staging. `;

export interface Load {
  perSecond: number;
  /** The share of one core that the generator used. Near 1, it was the limit and not the server. */
  generatorBusy: number;
}

let batches = 0;

/** Posts `total` distinct questions, and throws unless each got a 201. */
export async function postQuestions(url: string, key: string, total: number): Promise<Load> {
  const options = [
    '--threads=1',
    `--connections=${CONNECTIONS}`,
    '--duration=5m',
    '--timeout=1m',
    `--script=${SCRIPT}`,
    `--header=Authorization: Bearer ${key}`,
    '--header=Content-Type: application/json',
  ];
  const forScript = [String(total), ...question(++batches).split(SERIAL)];

  const began = performance.now();
  const wrk = new Program('wrk', [...options, `${url}/v1/feedback`, '--', ...forScript]);
  const { stdout, stderr } = await wrk.ended.catch((cause) => {
    throw new Error('This measure needs wrk: `apt install wrk` or `brew install wrk`.', { cause });
  });
  const seconds = (performance.now() - began) / 1000;

  const [, created, busy] = /created=(\d+) busy=(\S+)/.exec(stdout) ?? [];
  if (Number(created) !== total) throw new Error(`Not all ${total} got a 201:\n${stdout}${stderr}`);
  return { perSecond: total / seconds, generatorBusy: Number(busy) / seconds };
}

function question(batch: number): string {
  const withProse = (prose: string): string =>
    JSON.stringify({
      content: `Which queue for batch ${batch}, part ${SERIAL}? ${prose}`,
      workflowId: 'billing-import',
      context: {
        files: ['src/importer/retry.ts', 'src/importer/worker.ts'],
        options: [
          { label: 'pg-boss', description: 'Uses the database that we have.' },
          { label: 'BullMQ', description: 'Faster, but needs Redis.' },
          { label: 'Amazon SQS', description: 'Managed, and hard to run locally.' },
        ],
      },
    });
  const room = BODY_BYTES - withProse('').length;
  return withProse(PROSE.replaceAll('\n', ' ').repeat(3).slice(0, room));
}
