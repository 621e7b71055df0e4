import MarkdownIt, { type Token } from 'markdown-it';
import { fold } from '../../core/input/nearest.ts';
import { unreadable } from './files.ts';

/** The sections of a correction's file, by the field that each holds. */
const HEADINGS = {
  issue: 'Issue',
  requiredChanges: 'Required Changes',
  context: 'Context',
  how: 'How It Was Addressed',
} as const;

type Section = keyof typeof HEADINGS;
export const SECTIONS = Object.keys(HEADINGS) as Section[];

interface Heading {
  section: Section;
  level: number;
  /** Its first line, and the one after its last. */
  lines: [number, number];
}

const parser = new MarkdownIt();
parser.core.ruler.enableOnly(['normalize', 'block']);

const VERBATIM = /^(`{3,})verbatim\n([^]*)\n\1$/;
/** What a file cannot hold, or an editor would change, and whatever looks like the escape for it. */
const FRAGILE = /[\0\r\p{Cs}]|&(?=#\d{1,5};)/gu;

/** The lines above the first section, and the text of each section. */
export function readSections(markdown: string): {
  head: string[];
  texts: Partial<Record<Section, string>>;
} {
  const lines = markdown.split(/\r\n?|\n/);
  const tokens = parser.parse(markdown, {});
  refuseOpenFence(tokens, lines);
  const headings = SECTIONS.flatMap((section) => headingOf(section, tokens) ?? []).toSorted(
    (one, other) => one.lines[0] - other.lines[0],
  );
  const texts = headings.map(({ section, lines: [, start] }, index) => [
    section,
    textOf(lines.slice(start, headings[index + 1]?.lines[0])),
  ]);
  return { head: lines.slice(0, headings[0]?.lines[0]), texts: Object.fromEntries(texts) };
}

/** Text that would not read back as it is, such as one with a heading of ours, gets a fence. */
export function writeSection(section: Section, text: string): string {
  return `## ${HEADINGS[section]}\n\n${survives(text) ? text : fenced(text)}`;
}

function survives(text: string): boolean {
  const next = '## Issue';
  const found = parser.parse(`${text}\n\n${next}`, {}).flatMap(asHeading);
  const lines = text.split('\n');
  return (
    found.length === 1 &&
    found[0]?.lines[0] === lines.length + 1 &&
    text.search(FRAGILE) < 0 &&
    textOf(lines) === text
  );
}

function fenced(text: string): string {
  const runs = Array.from(text.matchAll(/`+/g), ([run]) => run.length);
  const fence = '`'.repeat(runs.reduce((longest, run) => Math.max(longest, run), 2) + 1);
  const escaped = text.replaceAll(FRAGILE, (character) => `&#${character.charCodeAt(0)};`);
  return `${fence}verbatim\n${escaped}\n${fence}`;
}

function textOf(lines: string[]): string {
  const first = lines.findIndex((line) => line.trim());
  const text = lines.slice(Math.max(first, 0)).join('\n').trimEnd();
  const escaped = VERBATIM.exec(text)?.[2];
  return escaped?.replaceAll(/&#(\d{1,5});/g, (_, code) => String.fromCharCode(code)) ?? text;
}

/** Of several with the section's name, the highest starts it and the others are part of a text. */
function headingOf(section: Section, tokens: Token[]): Heading | undefined {
  const [first, second] = tokens
    .flatMap(asHeading)
    .filter((heading) => heading.section === section)
    .toSorted((one, other) => one.level - other.level);
  if (!second || second.level !== first?.level) return first;
  throw unreadable(
    `Lines ${first.lines[0] + 1} and ${second.lines[0] + 1} both start the section ${HEADINGS[section]}. Rename one, or make it a lower heading.`,
  );
}

function asHeading({ type, tag, level, map }: Token, index: number, tokens: Token[]): Heading[] {
  if (type !== 'heading_open' || level > 0 || !map) return [];
  const section = sectionNamed(tokens[index + 1]?.content ?? '');
  return section ? [{ section, level: Number(tag.slice(1)), lines: map }] : [];
}

function sectionNamed(title: string): Section | undefined {
  const name = fold(title.replaceAll(/[#*:]/g, ''));
  return SECTIONS.find((section) => fold(HEADINGS[section]) === name);
}

/** A fence that is never closed runs to the end of the file, and would hide the sections after it. */
function refuseOpenFence(tokens: Token[], lines: string[]): void {
  const last = tokens.at(-1);
  if (last?.type !== 'fence' || !last.map) return;
  const [start, end] = last.map;
  const inside = lines.slice(start + 1, end);
  if (inside.at(-1)?.trim().startsWith(last.markup)) return;
  if (!inside.some((line) => line.startsWith('#') && sectionNamed(line))) return;
  throw unreadable(
    `The code fence on line ${start + 1} is never closed. End it with ${last.markup}.`,
  );
}
