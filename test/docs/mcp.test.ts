import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { codeIn, openPage, swap } from './pages.ts';
import { type Reader, readerWithService } from './reader.ts';

const mcp = openPage('docs/mcp.md');
const claudeAdd = mcp.take('sh');
const byAddress = mcp.take('json', '"url"');
const byCommand = mcp.take('json', '"command"');

function serverIn(settings: string, { localize, env }: Reader) {
  return JSON.parse(swap(localize(settings), 'hr_…', env.HANDRAISE_KEY!)).mcpServers.handraise;
}

function overHttp({ url, headers }) {
  return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
}

/** What each program would make of its set-up. The official client plays its part. */
const TRANSPORTS = {
  'claude mcp add': async ({ standIn, sh }: Reader) => {
    standIn('claude', `printf '%s\\n' "$@"`);
    const [url, , header] = (await sh(claudeAdd)).split('\n').slice(-3);
    return overHttp({ url, headers: [header!.split(': ')] });
  },
  'an address': async (reader: Reader) => overHttp(serverIn(byAddress, reader)),
  'a command': async (reader: Reader) => {
    const { command, args, env } = serverIn(byCommand, reader);
    const { folder: cwd, env: own } = reader;
    return new StdioClientTransport({ command, args, cwd, env: { PATH: own.PATH, ...env } });
  },
};

test.for(Object.entries(TRANSPORTS))(
  'set up with %s, a client has the listed tools and gets an answer',
  async ([, transportOf]) => {
    const reader = await readerWithService({ reply: 'BullMQ' });
    const client = new Client({ name: 'reader', version: '1' });
    onTestFinished(() => client.close());
    await client.connect(await transportOf(reader));

    await client.callTool({ name: 'feedback_create', arguments: { content: 'Which queue?' } });
    const waited = await client.callTool({ name: 'feedback_wait', arguments: { id: 'FB-001' } });

    expect(waited.structuredContent).toMatchObject({ response: { content: 'BullMQ' } });
    expect(new Set((await client.listTools()).tools.map(({ name }) => name))).toEqual(
      new Set(codeIn('docs/mcp.md').filter((code) => /^[a-z]+_[a-z]+$/.test(code))),
    );
  },
);
