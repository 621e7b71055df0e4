import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { connect } from '../../src/store/sqlite/connection.ts';
import { scratchFolder } from '../support/scratch.ts';
import { storeConformance } from './conformance.ts';

const newFile = () => join(scratchFolder(), 'handraise.db');

describe('SQLite', () => {
  storeConformance(async () => {
    const file = newFile();
    return () => openStore(file);
  });
});

test('a database of a newer release is refused untouched', async () => {
  const file = newFile();
  const { $client } = connect(file);
  $client.exec(`insert into __drizzle_migrations (hash, created_at)
                select 'next', max(created_at) + 1 from __drizzle_migrations`);
  $client.close();
  const before = readFileSync(file);

  await expect(openStore(file)).rejects.toThrow(/newer release.*Upgrade Handraise/);

  expect(readFileSync(file).equals(before)).toBe(true);
});

test('a file that is no database is refused untouched', async () => {
  const file = newFile();
  writeFileSync(file, 'PORT=4100\n');

  await expect(openStore(file)).rejects.toThrow(/HANDRAISE_DB.*not a database/);

  expect(readFileSync(file, 'utf8')).toBe('PORT=4100\n');
});

test('a folder that is missing is named', async () => {
  const file = join(scratchFolder(), 'missing', 'handraise.db');
  await expect(openStore(file)).rejects.toThrow(file);
});
