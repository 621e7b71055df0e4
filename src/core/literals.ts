/** Things in technical prose whose punctuation Markdown would take for its own marks. */
const LITERALS = [
  /\b__\w+__\b/, // __init__
  /(?<=[a-z\d])\*(?=[a-z\d])|(?<=\d)\*\*(?=\d)/, // 2*3*4, 2**8
  /(?<=\/)\*\*?(?=\/|\.\w)/, // src/**/*.ts
  /(?:(?<=\b[a-z]:)\\|\\[\\.]?[a-z])(?:[\w.$\\-]|(?<=\\)\*(?!\*))*/, // C:\_work\.env, \\host\share
];

/** What the rule needs of markdown-it's inline state. */
interface Reading {
  src: string;
  pos: number;
  posMax: number;
  pending: string;
}

/** An inline rule for markdown-it that leaves those, and whatever matches `more`, as typed. */
export function keepLiterals(...more: RegExp[]): (state: Reading, silent: boolean) => boolean {
  const pattern = new RegExp([...LITERALS, ...more].map(({ source }) => source).join('|'), 'iy');
  return (state, silent) => {
    pattern.lastIndex = state.pos;
    const literal = pattern.exec(state.src)?.[0].slice(0, state.posMax - state.pos);
    if (!literal) return false;
    if (!silent) state.pending += literal;
    state.pos += literal.length;
    return true;
  };
}
