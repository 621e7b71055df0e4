// Stands in for a model: it asks where to deploy, deploys there, and repeats the last result.
import { AIMessage } from '@langchain/core/messages';
import { fakeModel } from '@langchain/core/testing';

const deploy = (target) => ({ id: 'call_2', name: 'deploy', args: { target } });

export const model = fakeModel()
  .respondWithTools([{ name: 'chooseTarget', args: {} }])
  .respond((messages) => new AIMessage({ content: '', tool_calls: [deploy(messages.at(-1).text)] }))
  .respond((messages) => new AIMessage(messages.at(-1).text));
