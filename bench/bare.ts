// The baseline: the same framework and parser as the service, and nothing else.
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { z } from 'zod';

const questionSchema = z.strictObject({
  content: z.string().min(1).max(40_000),
  workflowId: z.string().max(200),
  context: z.strictObject({
    files: z.array(z.string()),
    options: z.array(z.strictObject({ label: z.string().max(200), description: z.string() })),
  }),
});

const app = new Hono().post('/v1/feedback', async (c) =>
  c.json(questionSchema.parse(await c.req.json()), 201),
);

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
  console.log(`listening on http://127.0.0.1:${port}`),
);
