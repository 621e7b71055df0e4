import { backlogOf, itemsOf } from './backlog.ts';
import type { SlackContext } from './context.ts';
import { ITEMS_ON_A_PAGE, renderHome } from './views/home.ts';

/** Draws a person's App Home from the entry at `wanted`, or from the top if none is left there. */
export function drawHome(slack: SlackContext, user: string, wanted = 0): Promise<void> {
  async function draw(): Promise<void> {
    const backlog = await backlogOf(slack, user);
    const start = wanted < backlog.entries.length ? wanted : 0;
    const items = await itemsOf(slack, backlog.entries.slice(start, start + ITEMS_ON_A_PAGE));
    const view = renderHome(backlog, start, items, slack.service.clock());
    await slack.api.views.publish({ user_id: user, view });
  }

  // One after another, or of two quick clicks the older drawing could land last.
  const { drawings } = slack;
  const drawing = (drawings.get(user) ?? Promise.resolve()).then(draw, draw).finally(() => {
    if (drawings.get(user) === drawing) drawings.delete(user);
  });
  drawings.set(user, drawing);
  return drawing;
}
