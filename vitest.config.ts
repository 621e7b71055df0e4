import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { canTestPostgres, HOW_TO_GET_POSTGRES } from './test/support/postgres-server.ts';

const timeouts = { testTimeout: 240_000, hookTimeout: 60_000 };

const sqlite = { name: 'sqlite', include: ['test/**/*.test.ts'], exclude: ['test/postgres/**'] };

/** Its own tests, and again those of the others whose subject depends on the database. */
const postgres = {
  name: 'postgres',
  include: ['test/{postgres,stories}/**/*.test.ts', 'test/http/**/*.test.ts'],
  exclude: ['test/http/{access,failures}.test.ts'],
  globalSetup: 'test/support/postgres-setup.ts',
};

if (!canTestPostgres) console.warn(`Left out every test on PostgreSQL. ${HOW_TO_GET_POSTGRES}`);

export default defineConfig({
  test: {
    // Many tests mostly wait for another process, so more run at once than there are cores.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    projects: [sqlite, ...(canTestPostgres ? [postgres] : [])].map((test) => ({
      test: { ...test, ...timeouts },
    })),
  },
});
