import type { VNode } from 'preact';
import { outcomeInWords, ROLE_NAMES } from '../../core/run/history.ts';
import { Time } from '../parts/time.tsx';
import { useLive } from '../state/live.ts';
import { api } from '../state/session.ts';

/** What `handraise run` has done in a workflow. Most workflows have no run, and show nothing. */
export function Run({ workflowId }: { workflowId: string }): VNode | null {
  const { data: run } = useLive(
    (signal) => api.runs.get(workflowId, { signal }),
    [workflowId],
    (event) => event.workflowId === workflowId && event.type.startsWith('run.'),
  );
  if (run?.id !== workflowId) return null;
  const { status, current, calls, reason, history } = run;
  const place = current && `${ROLE_NAMES[current.role]}, iteration ${current.iteration}`;

  return (
    <details class="run">
      <summary>
        {[`Run: ${status}`, place, `Calls made: ${calls}`].filter(Boolean).join(' · ')}
      </summary>
      <div>
        {reason && <p>{reason}</p>}
        <table>
          <thead>
            <tr>
              {['Stage', 'Iteration', 'Role', 'Result', 'Time'].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {history.map((entry, index) => (
              <tr key={index}>
                <td>{entry.stage}</td>
                <td>{entry.iteration}</td>
                <td>{ROLE_NAMES[entry.role]}</td>
                <td>{outcomeInWords(entry)}</td>
                <td>
                  <Time of={entry.at} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}
