import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import { SetupError } from '../core/errors.ts';
import type { Path } from '../core/input/loosen.ts';
import { fold } from '../core/input/nearest.ts';
import { dotted, readInput } from '../core/input/parse.ts';
import type { Environment } from './environment.ts';

/** Reads a YAML file loosely, with `${NAME}` taken from the environment. Mistakes name their line. */
export function readYaml<Schema extends z.ZodType>(
  schema: Schema,
  file: { name: string; text: string },
  environment: Environment,
): z.output<Schema> {
  const lineCounter = new LineCounter();
  const document = parseDocument(file.text, { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number, message: string): string =>
    `${file.name}:${lineCounter.linePos(offset).line}: ${message}`;

  const problems = document.errors.map(({ pos, message }) => at(pos[0], message));
  visit(document, {
    Scalar(_, node) {
      if (node.value === null && /^\w/.test(node.comment ?? '')) {
        problems.push(
          at(
            node.range?.[0] ?? 0,
            'A bare # starts a comment, so this has no value. Put it in quotes.',
          ),
        );
      }
      if (typeof node.value !== 'string') return;
      node.value = node.value.replaceAll(/\$\{(\w+)\}/g, (_, name: string) => {
        if (!environment[name])
          problems.push(at(node.range?.[0] ?? 0, `The variable ${name} is not set.`));
        return environment[name] ?? '';
      });
    },
  });
  if (problems.length > 0) throw new SetupError(problems.join('\n'));

  const result = readInput(schema, document.toJS() ?? {});
  if ('value' in result) return result.value;
  const lines = result.mistakes.map(({ path, message }) =>
    at(offsetOf(document, path), [dotted(path), message].filter(Boolean).join(': ')),
  );
  throw new SetupError(lines.join('\n'));
}

/** Where the file has `path`, or as much of it as it has. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    if (isMap(node) && typeof step === 'string') {
      const pair = node.items.find(
        ({ key }) => isScalar(key) && fold(String(key.value)) === fold(step),
      );
      if (isNode(pair?.key)) offset = pair.key.range?.[0] ?? offset;
      node = pair?.value;
    } else if (isSeq(node)) {
      node = node.items[Number(step)];
      if (isNode(node)) offset = node.range?.[0] ?? offset;
    }
  }
  return offset;
}
