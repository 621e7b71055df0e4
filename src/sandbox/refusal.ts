/** Slack's `{ ok: false, error }`, thrown from wherever the reason is found. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly problems: string[] = [],
    readonly extra: object = {},
  ) {
    super([code, ...problems].join('; '));
  }
}

export function refuse(code: string, ...problems: string[]): never {
  throw new Refusal(code, problems);
}
