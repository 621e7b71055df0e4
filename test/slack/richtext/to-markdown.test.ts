import { expect, test } from 'vitest';
import { toMarkdown } from '../../../src/slack/richtext/to-markdown.ts';

test.each([
  ['*yes* _maybe_ ~no~', '**yes** _maybe_ ~~no~~'],
  ['*run `a *b*` now*', '**run `a *b*` now**'],
  ['try ```a &lt; *b* :eyes:``` first', 'try \n```\na < *b* :eyes:\n```\n first'],
  ['```\n  a\n```', '```\n  a\n```'],
  ['`curl <https://example.com?a&amp;b>`', '`curl https://example.com?a&b`'],
  ['&gt; one\n&gt; two\nagreed', '> one\n> two\n\nagreed'],
  ['• one\n    ◦ two', '- one\n    - two'],
  ['<https://example.com/~a~|the [v2] docs>', '[the \\[v2\\] docs](https://example.com/~a~)'],
  ['<https://example.com/a)|docs>', '[docs](<https://example.com/a)>)'],
  ['<https://example.com>', 'https://example.com'],
  ['<http://example.com|example.com> <mailto:a@b|a@b>', 'example.com a@b'],
  ['<@U1> <@U2> <#C1|ops> <#C2|>', '@lead @U2 #ops #C2'],
  ['<!here> <!subteam^S1|@oncall> <!subteam^S2>', '@here @oncall @S2'],
  ['<!date^0^{date}|1 January> <!date^0^{date}>', '1 January 1970-01-01T00:00:00.000Z'],
  [':+1::eyes: :thumbsup: :thinking_face: :flag-jp:', '👍👀 👍 🤔 🇯🇵'],
  [':+1::skin-tone-4: :v::skin-tone-2:', '👍🏽 ✌🏻'],
  ['&amp;lt; &lt;@U1&gt;', '&lt; <@U1>'],
])('%j becomes %j', (slackText, markdown) => {
  expect(toMarkdown(slackText, (id) => (id === 'U1' ? 'lead' : undefined))).toBe(markdown);
});

test.each([
  'snake_case_names',
  '2*3*4 and 2 * 3 * 4',
  '**already**',
  'src/*/lib/*.ts ~/a ~/b',
  '10:30:45 1:100:2 net::x::y :our_own_logo:',
  '\ue000 `a` \ue000',
])('%j stays as typed', (typed) => {
  expect(toMarkdown(typed)).toBe(typed);
});
