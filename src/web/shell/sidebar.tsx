import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Summary } from '../../core/feedback/queries.ts';
import icon from '../icon.svg';
import { Link } from '../parts/link.tsx';
import { Problem } from '../parts/states.tsx';
import { useAction } from '../state/action.ts';
import { address } from '../state/address.ts';
import { forgetDrafts } from '../state/drafts.ts';
import { identity, signOut } from '../state/session.ts';
import { Help } from './help.tsx';
import { WorkflowList } from './workflow-list.tsx';

interface Props {
  summary?: Summary;
  /** On a phone, all but the top row is behind a button. */
  menuOpen: boolean;
  onMenu: () => void;
}

export function Sidebar({ summary, menuOpen, onMenu }: Props): VNode {
  const [helping, setHelping] = useState(false);
  const { error, run } = useAction();
  const { chat, view } = address.value;
  const urgency = summary?.highestPriority;

  return (
    <nav class="sidebar" aria-label="Inbox">
      <div class="brand">
        <img src={icon} alt="" width={22} height={22} />
        <span>Handraise</span>
      </div>
      <Link to={{}} class="place" current={!chat && !view}>
        <span
          class="badge"
          data-priority={urgency}
          title={urgency && `Highest priority: ${urgency}`}
        >
          Feedback{summary && ` (${summary.open})`}
        </span>
      </Link>
      <Link to={{ view: 'dashboard' }} class="place" current={view === 'dashboard'}>
        Dashboard
      </Link>
      <button class="menu quiet" aria-expanded={menuOpen} onClick={onMenu}>
        Workflows
      </button>
      <WorkflowList openCounts={summary?.byWorkflow} />
      <footer>
        <Problem error={error} />
        <span class="clipped">{identity.value?.name}</span>
        <button class="quiet" data-key="?" aria-label="Shortcuts" onClick={() => setHelping(true)}>
          <kbd>?</kbd>
        </button>
        <button class="quiet" onClick={() => run(() => signOut().then(forgetDrafts))}>
          Sign out
        </button>
      </footer>
      {helping && <Help onClose={() => setHelping(false)} />}
    </nav>
  );
}
