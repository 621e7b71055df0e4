import { common, createLowlight } from 'lowlight';
import type { ComponentChild } from 'preact';

const lowlight = createLowlight(common);

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

export function highlight(text: string, language: string): ComponentChild[] | undefined {
  if (!lowlight.registered(language)) return undefined;
  return lowlight.highlight(language, text).children.map(nodeOf);
}

function nodeOf(node: Node): ComponentChild {
  if (node.type === 'text') return node.value;
  if (node.type !== 'element') return null;
  const classes = [node.properties['className']].flat().join(' ');
  return <span class={classes}>{node.children.map(nodeOf)}</span>;
}
