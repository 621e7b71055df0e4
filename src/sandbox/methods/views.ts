import { z } from 'zod';
import { refuse } from '../refusal.ts';
import { parseView } from '../validation/view.ts';
import { wireView } from '../workspace/wire.ts';
import { method, TIER } from './method.ts';

const terms = { rate: TIER[4] };
const view = z.unknown();
const optional = z.string().optional();

export const views = {
  'views.open': method(
    terms,
    z.object({ view, trigger_id: z.string() }),
    (args, { views, triggers }) => {
      const definition = parseView(args.view, 'modal');
      const { user } = triggers.redeem(args.trigger_id);
      views.closeModals(user);
      return { view: wireView(views.add(user, definition)) };
    },
  ),

  'views.update': method(
    terms,
    z.object({ view, view_id: optional, external_id: optional, hash: optional }),
    (args, { views }) => {
      const open = views.find(args.view_id, args.external_id) ?? refuse('not_found');
      const definition = parseView(args.view, open.definition.type);
      return { view: wireView(views.update(open, definition, args.hash)) };
    },
  ),

  'views.publish': method(
    terms,
    z.object({ view, user_id: z.string(), hash: optional }),
    (args, { views, directory }) => {
      const definition = parseView(args.view, 'home');
      const { id } = directory.user(args.user_id);
      const home = views.shown(id, 'home');
      return {
        view: wireView(
          home ? views.update(home, definition, args.hash) : views.add(id, definition),
        ),
      };
    },
  ),
};
