// One tool asks a person with interrupt(), and the other needs their approval.
import { interrupt, MemorySaver } from '@langchain/langgraph';
import { NoAnswerError } from 'handraise';
import { answerInterrupts } from 'handraise/langgraph';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import { z } from 'zod';
import { model } from './scripted-models/langgraph.js'; // Put your own here.

const chooseTarget = tool(
  () => interrupt({ content: 'Where should I deploy?', options: ['staging', 'production'] }),
  { name: 'chooseTarget', schema: z.object({}) },
);
const deploy = tool(({ target }) => `Deployed to ${target}.`, {
  name: 'deploy',
  schema: z.object({ target: z.string() }),
});
const agent = createAgent({
  model,
  tools: [chooseTarget, deploy],
  middleware: [humanInTheLoopMiddleware({ interruptOn: { deploy: true } })],
  checkpointer: new MemorySaver(),
});

const thread = { configurable: { thread_id: 'deploy-1' } };
try {
  let input = { messages: [{ role: 'user', content: 'Deploy the importer.' }] };
  let result;
  while (input) {
    result = await agent.invoke(input, thread);
    input = await answerInterrupts(result, { timeout: '30m' });
  }
  console.log(result.messages.at(-1).text);
} catch (error) {
  if (!(error instanceof NoAnswerError)) throw error;
  console.log(`The graph stays paused. ${error.message}`);
}
