import type { NewFeedback } from '../../core/feedback/requests.ts';

/** Each way in which text could ping, unfurl or pose as a control, were it not kept as text. */
export const HOSTILE: NewFeedback = {
  content: [
    'A test by `handraise doctor`. None of this may notify anyone or show a preview:',
    '<!here> <!channel> <!everyone> @here @channel <@USLACKBOT> <!subteam^S00000000>',
    'https://slack.com <https://slack.com|a disguised link>',
  ].join('\n\n'),
  context: { options: [{ label: '<!here>', description: '@channel' }] },
};

function filler(length: number): string {
  return ''.padEnd(length, 'The largest card, größte Karte, 最大のカード & <more>. ').trim();
}

function several<Entry>(count: number, make: (number: number) => Entry): Entry[] {
  return Array.from({ length: count }, (_, index) => make(index + 1));
}

/** Fills every part of a card past its room. */
export const LARGEST: NewFeedback = {
  content: `A test by \`handraise doctor\`.\n\n${filler(10_000)}`,
  justification: filler(2000),
  deadline: { in: 1, fallback: filler(500) },
  context: {
    files: several(20, (number) => `${number} ${filler(200)}`),
    codeSnippets: several(5, () => ({ file: filler(200), content: filler(2000) })),
    options: several(100, (number) => ({
      label: `${number} ${filler(190)}`,
      description: filler(300),
    })),
  },
};
