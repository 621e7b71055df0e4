// Stands in for a model: it asks where to deploy, deploys there, and repeats the last result.
import { MockLanguageModelV3 } from 'ai/test';

const say = (text) => ({ type: 'text', text });
const call = (toolName, input) => ({
  type: 'tool-call',
  toolCallId: crypto.randomUUID(),
  toolName,
  input: JSON.stringify(input),
});

function next({ role, content: [{ toolName, output }] }) {
  if (role === 'user') {
    return call('askPerson', {
      question: 'Where should I deploy?',
      options: ['staging', 'production'],
    });
  }
  if (toolName === 'deploy') return say(output.value ?? output.reason);
  const { answer, reason } = output.value;
  return answer ? call('deploy', { target: answer }) : say(reason ?? output.value);
}

export const model = new MockLanguageModelV3({
  async doGenerate({ prompt }) {
    const part = next(prompt.at(-1));
    return {
      content: [part],
      finishReason: { unified: part.type === 'text' ? 'stop' : 'tool-calls' },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    };
  },
});
