import { z } from 'zod';
import { parseView } from '../validation/view.ts';
import { wireView } from '../workspace/wire.ts';
import { method, TIER } from './method.ts';

export const views = {
  'views.open': method(
    { rate: TIER[4] },
    z.object({ view: z.unknown(), trigger_id: z.string() }),
    (args, { views, triggers }) => {
      const definition = parseView(args.view, 'modal');
      const { user } = triggers.redeem(args.trigger_id);
      views.closeModal(user);
      return { view: wireView(views.show(user, definition)) };
    },
  ),

  'views.publish': method(
    { rate: TIER[4] },
    z.object({ view: z.unknown(), user_id: z.string() }),
    (args, { views, directory }) => {
      const definition = parseView(args.view, 'home');
      return { view: wireView(views.show(directory.user(args.user_id).id, definition)) };
    },
  ),
};
