import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { HandraiseError } from '../client/errors.ts';
import { type Settings, settingsFrom } from '../client/settings.ts';
import { Transport } from '../client/transport.ts';
import { loadEnvironment } from '../config/environment.ts';
import { SetupError } from '../core/errors.ts';
import { SECOND } from '../core/time.ts';
import { createMcpServer, type RunTool } from '../http/mcp/server.ts';
import { LONGEST_WAIT, resultOf } from '../http/mcp/tool.ts';

/** In this revision a call needs no handshake: it is one request and one JSON reply. */
const REVISION = '2026-07-28';

type Reply = { result: CallToolResult } | { error: { message: string } };

/** Lists the tools itself, so that a client which starts while the service is down still has them. */
export function mcp(): void {
  const { HANDRAISE_URL: url, HANDRAISE_KEY: key } = loadEnvironment();
  if (!key?.trim()) {
    throw new SetupError(
      'HANDRAISE_KEY is not set. Put an agent key in the "env" of this server, in your MCP client\'s settings. "handraise keys create NAME --role agent" makes one.',
    );
  }
  const settings = {
    ...settingsFrom({ url, key }),
    retryFor: 5 * SECOND,
    requestTimeout: LONGEST_WAIT + 5 * SECOND,
  };

  const relay: RunTool = async ({ name }, written, signal) => {
    try {
      return await callService(settings, name, written, signal);
    } catch (error) {
      if (!(error instanceof HandraiseError)) throw error;
      return resultOf({ code: error.code, detail: error.message }, { isError: true });
    }
  };
  serveStdio(() => createMcpServer(relay));
}

async function callService(
  settings: Settings,
  name: string,
  written: object,
  signal: AbortSignal,
): Promise<CallToolResult> {
  const method = 'tools/call';
  const headers = new Headers(settings.headers);
  headers.set('accept', 'application/json, text/event-stream');
  headers.set('mcp-protocol-version', REVISION);
  headers.set('mcp-method', method);
  headers.set('mcp-name', name);
  const _meta = { [PROTOCOL_VERSION_META_KEY]: REVISION, [CLIENT_CAPABILITIES_META_KEY]: {} };
  const body = { jsonrpc: '2.0', id: 1, method, params: { name, arguments: written, _meta } };

  const transport = new Transport({ ...settings, headers });
  const reply = await transport.request<Reply>('POST', '/mcp', { body, signal });
  if ('error' in reply) throw new HandraiseError('unexpected_response', reply.error.message);
  const { content, structuredContent, isError } = reply.result;
  return { content, structuredContent, isError };
}
