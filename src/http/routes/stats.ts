import { statsQuerySchema, statsSchema } from '../../core/stats/report.ts';
import { getStats } from '../../service/stats.ts';
import { route } from '../route.ts';

export const statsRoutes = [
  route({
    method: 'get',
    path: '/v1/stats',
    operationId: 'stats.get',
    summary: 'See what waits, how much is asked each day, and how soon it is answered',
    query: statsQuerySchema,
    returns: statsSchema,
    handle: ({ service, actor, query }) => getStats(service, actor, query),
  }),
];
