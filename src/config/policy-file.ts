import { existsSync, readFileSync } from 'node:fs';
import { SetupError } from '../core/errors.ts';
import { type PolicyFile, policyFileSchema } from '../core/policy/schema.ts';
import type { Environment } from './environment.ts';
import { readYaml } from './yaml.ts';

const USUAL_FILE = 'handraise.yml';

/** The file that is named, or else the usual one if it is there. */
export function policyFileOf({ HANDRAISE_CONFIG: named }: Environment): string | undefined {
  return named?.trim() || (existsSync(USUAL_FILE) ? USUAL_FILE : undefined);
}

export function readPolicyFile(environment: Environment): PolicyFile {
  const file = policyFileOf(environment);
  if (file === undefined) return policyFileSchema.parse({});
  if (!existsSync(file))
    throw new SetupError(`HANDRAISE_CONFIG names ${file}, which does not exist.`);
  return readYaml(policyFileSchema, { name: file, text: readFileSync(file, 'utf8') }, environment);
}
