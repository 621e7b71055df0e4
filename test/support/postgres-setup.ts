import type { TestProject } from 'vitest/node';
import { openStore } from '../../src/store/open.ts';
import { startPostgres } from './postgres-server.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** Set for the tests that run on PostgreSQL. */
    postgresUrl?: string;
  }
}

/** One server for the run, in which each test makes a database of its own. */
export default async function setup(project: TestProject) {
  const server = await startPostgres('fsync=off');
  // Copying the tables is quicker than migrating them for each story.
  await (await openStore(`${server.url}/postgres`)).close();
  project.provide('postgresUrl', server.url);
  return () => server.remove();
}
