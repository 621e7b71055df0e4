import {
  type CallToolResult,
  type Tool as Listing,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import { VERSION } from '../../service/version.ts';
import { feedbackTools } from './feedback-tools.ts';
import type { Tool } from './tool.ts';
import { workflowTools } from './workflow-tools.ts';

const TOOLS = [...feedbackTools, ...workflowTools];

const INSTRUCTIONS =
  'Handraise reaches people who are not in this conversation. Ask with feedback_create, then call feedback_wait until the outcome is no longer "waiting". Only a person can answer, and silence is never approval.';

/** Leaves out the ids that would make `$ref`s of parts, which not every model can follow. */
class Descriptions extends z.core.$ZodRegistry<z.GlobalMeta> {
  override get(schema: z.core.$ZodType): z.GlobalMeta {
    const { id: _, ...rest } = z.globalRegistry.get(schema) ?? {};
    return rest;
  }
}

const LISTINGS = TOOLS.map(({ name, title, description, input, shown, readOnly }): Listing => {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(shown ?? input, {
    io: 'input',
    unrepresentable: 'any',
    metadata: new Descriptions(),
  });
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as Listing['inputSchema'],
    annotations: { readOnlyHint: readOnly ?? false, destructiveHint: false },
  };
});

export type RunTool = (tool: Tool, written: object, signal: AbortSignal) => Promise<CallToolResult>;

/** The service runs a tool itself; `handraise mcp` passes the call on to it. */
export function createMcpServer(runTool: RunTool): Server {
  const server = new Server(
    { name: 'handraise', version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler('tools/list', () => ({ tools: LISTINGS }));
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (tool) return runTool(tool, params.arguments ?? {}, mcpReq.signal);
    const names = TOOLS.map(({ name }) => name).join(', ');
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `No such tool. Use one of: ${names}.`);
  });
  return server;
}
