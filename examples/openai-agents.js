// A deployment needs a person's approval.
import { Agent, run, tool } from '@openai/agents';
import { askApprovals } from 'handraise/openai-agents';
import { z } from 'zod';
import { model } from './scripted-models/openai-agents.js'; // Put your own here.

const deploy = tool({
  name: 'deploy',
  description: 'Deploys the importer.',
  parameters: z.object({ target: z.string() }),
  needsApproval: true,
  execute: ({ target }) => `Deployed to ${target}.`,
});
const agent = new Agent({ name: 'Releaser', model, tools: [deploy] });

let result = await run(agent, 'Deploy the importer to staging.');
// Without a person's Allow the call is rejected, and the model is told why.
while (await askApprovals(result, { timeout: '30m' })) {
  result = await run(agent, result.state);
}
console.log(result.finalOutput);
