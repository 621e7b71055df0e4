import { fileURLToPath } from 'node:url';
import { Program } from '../test/support/program.ts';
import { question } from './question.ts';
import type { Server } from './servers.ts';

export const CONNECTIONS = 32;

const SCRIPT = fileURLToPath(new URL('load.lua', import.meta.url));
/** The script puts a serial number here, so that no body repeats. */
const SERIAL = '0000000';

export interface Load {
  perSecond: number;
  /** The share of one core that the generator used. Near 1, it was the limit and not the server. */
  generatorBusy: number;
}

let batches = 0;

/** Posts `total` distinct questions, and throws unless each got a 201. */
export async function postQuestions({ url, key }: Server, total: number): Promise<Load> {
  const options = [
    '--threads=1',
    `--connections=${CONNECTIONS}`,
    '--duration=5m',
    '--timeout=1m',
    `--script=${SCRIPT}`,
    `--header=Authorization: Bearer ${key}`,
    '--header=Content-Type: application/json',
  ];
  const forScript = [
    String(total),
    ...question(`batch ${++batches}, part ${SERIAL}`).split(SERIAL),
  ];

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
