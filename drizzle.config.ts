import { defineConfig } from 'drizzle-kit';

// `npm run migration` runs this once for each database.
const folder = process.env.DATABASE === 'postgres' ? 'postgres' : 'sqlite';

export default defineConfig({
  dialect: folder === 'postgres' ? 'postgresql' : 'sqlite',
  schema: `./src/store/${folder}/schema.ts`,
  out: `./migrations/${folder}`,
  casing: 'snake_case',
});
