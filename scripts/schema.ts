import { writeFileSync } from 'node:fs';
import { editorSchema } from '../src/config/editor-schema.ts';

writeFileSync('handraise.schema.json', `${JSON.stringify(editorSchema(), null, 2)}\n`);
