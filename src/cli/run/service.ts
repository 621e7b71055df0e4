import type { Handraise } from '../../client/handraise.ts';
import { loadEnvironment } from '../../config/environment.ts';
import { connect } from '../client/connect.ts';

export interface Connection {
  client: Handraise;
  /** Answers for whoever sits at the terminal. */
  person: Handraise;
}

export function hasService(): boolean {
  const { HANDRAISE_URL, HANDRAISE_KEY } = loadEnvironment();
  return Boolean(HANDRAISE_URL?.trim() || HANDRAISE_KEY?.trim());
}

/** Works with the service that is set up, or else with one in this process. */
export async function withService<Result>(
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  if (!hasService()) return (await import('./local.ts')).withLocalService(work);
  // A wrong address is reported at once; from then on, a restart of the service is sat out.
  await connect().runs.list({ limit: 1 });
  const client = connect('1h');
  return work({ client, person: client });
}
