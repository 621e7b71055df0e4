export { startSandbox, type Sandbox, type SandboxOptions } from './sandbox.ts';
export { whoIsNotified } from './layout/mentions.ts';
export { checkMessage } from './validation/message.ts';
export { checkView } from './validation/view.ts';

export type { Fault, Faults } from './faults.ts';
export type { Person } from './people/person.ts';
export type { Call } from './transports/web-api.ts';
export type { Activity, Message, View } from './workspace/snapshots.ts';
