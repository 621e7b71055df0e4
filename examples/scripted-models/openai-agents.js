// Stands in for a model: it deploys to staging, and repeats the result.
import { setTracingDisabled } from '@openai/agents';
import {
  assistantMessage,
  functionCall,
  modelResponder,
  ScriptedModel,
} from '@openai/agents/testing';

setTracingDisabled(true);

export const model = new ScriptedModel([
  [functionCall('deploy', { target: 'staging' }, { callId: 'call_1' })],
  modelResponder(({ request }) => [assistantMessage(request.input.at(-1).output.text)]),
]);
