import { SocketModeReceiver } from '@slack/bolt';
import { backoff, SECOND } from '../core/time.ts';
import type { Service } from '../service/service.ts';
import { clientOptions, libraryLogger, type SlackSettings } from './api.ts';
import { failureOf } from './failures.ts';

const LONGEST_BACKOFF = 5 * SECOND;
const HELLO_TIMEOUT = 15 * SECOND;

/**
 * Keeps a Socket Mode connection open. The library notices a silent socket by its pings, but its
 * own reconnecting gives up with an unhandled rejection, so that part is done here.
 */
export class Socket {
  readonly receiver: SocketModeReceiver;
  problem: string | undefined = 'The socket to Slack is not open yet.';
  #connecting: Promise<void> | undefined;
  #failures = 0;
  #connectAt = 0;
  #stopped = false;

  constructor(
    private readonly service: Pick<Service, 'clock' | 'log'>,
    appToken: string,
    settings: Pick<SlackSettings, 'apiUrl'>,
    private readonly onOpen?: () => void,
  ) {
    this.receiver = new SocketModeReceiver({
      appToken,
      autoReconnectEnabled: false,
      logger: libraryLogger(),
      installerOptions: { clientOptions: clientOptions(settings) },
    });
    this.receiver.client.on('disconnected', () => {
      if (this.problem || this.#stopped) return;
      this.problem = 'The socket to Slack closed or went silent. Handraise is opening another.';
      service.log.info(this.problem);
      // Slack also closes healthy sockets every few hours, so the first attempt does not wait.
      void this.runOnce();
    });
  }

  async runOnce(): Promise<void> {
    if (!this.problem || this.#stopped || this.service.clock() < this.#connectAt) return;
    await (this.#connecting ??= this.#connect().finally(() => (this.#connecting = undefined)));
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.receiver.client.disconnect();
  }

  async #connect(): Promise<void> {
    const { clock, log } = this.service;
    const { client } = this.receiver;
    // A socket that opens but never says hello would otherwise be waited for without end.
    const giveUp = setTimeout(() => void client.disconnect(), HELLO_TIMEOUT);
    try {
      await client.start();
      this.problem = undefined;
      this.onOpen?.();
      this.#failures = 0;
      this.#connectAt = clock() + SECOND;
    } catch (error) {
      const failure = failureOf(error);
      const problem = `No socket could be opened with SLACK_APP_TOKEN. ${failure?.message ?? 'Handraise keeps trying.'}`;
      if (problem !== this.problem && !this.#stopped) log.error(problem);
      this.problem = problem;
      this.#connectAt =
        clock() + (failure?.retryAfter ?? backoff(++this.#failures, LONGEST_BACKOFF));
    } finally {
      clearTimeout(giveUp);
    }
  }
}
