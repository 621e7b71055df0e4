// Stands in for a model in slugify.yml. As the developer it has three drafts, each better than the
// last. As the reviewer and QA it really runs the draft that it finds in its prompt.
import { text } from 'node:stream/consumers';

const DRAFTS = [
  `title.toLowerCase().replaceAll(' ', '-')`,
  `title.toLowerCase().match(/[a-z0-9]+/g)?.join('-') ?? ''`,
  `title.normalize('NFD').replace(/\\p{M}/gu, '').toLowerCase().match(/[a-z0-9]+/g)?.join('-') ?? ''`,
];
const CASES = [
  ['Hello World', 'hello-world'],
  ['Ready, set,  go', 'ready-set-go'],
  [' Why? ', 'why'],
  ['Café au lait', 'cafe-au-lait'],
];

const prompt = await text(process.stdin);
const { HANDRAISE_ROLE: role, HANDRAISE_ITERATION: iteration } = process.env;

if (role === 'developer') {
  const draft = DRAFTS[iteration - 1] ?? DRAFTS.at(-1);
  console.log(`\`\`\`js\nexport const slugify = (title) =>\n  ${draft};\n\`\`\``);
} else {
  const [, code] = /```js\n(.*?)```/s.exec(prompt);
  const { slugify } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const failures = CASES.filter(([title, slug]) => slugify(title) !== slug).map(
    ([title, slug]) => `"${title}" gives "${slugify(title)}", not "${slug}".`,
  );
  const review = { score: 1 - failures.length / CASES.length, issues: failures };
  const qa = { result: ['PASS', 'NEEDS_WORK'][failures.length] ?? 'FAIL', failures };
  console.log(JSON.stringify(role === 'qa' ? qa : review));
}
