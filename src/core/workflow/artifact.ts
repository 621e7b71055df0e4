import { type Change, combine } from '../change.ts';
import { eventOf } from '../events.ts';
import type { Draft } from '../feedback/draft.ts';
import { isOpen, type Item } from '../feedback/item.ts';
import { nextRevision, type RecordKey, type Stored } from '../records.ts';
import { iso } from '../time.ts';
import { holdsGate } from './gate.ts';
import { letGo } from './release.ts';

export interface Artifact extends Stored<'artifact'> {
  /** The latest; 0 before the first. */
  version: number;
  approvedVersion?: number;
  /** The last that a person was shown or wrote: what the next review is compared with. */
  reviewedVersion?: number;
}

export interface ArtifactVersion extends Stored<'artifact-version'> {
  content: string;
  createdBy: string;
  createdAt: string;
  erasedAt?: string;
}

export function newArtifact(workflowId: string, name: string): Artifact {
  return { kind: 'artifact', workflowId, name, revision: 0, version: 0 };
}

export function versionKey(
  { workflowId, name }: Pick<Artifact, 'workflowId' | 'name'>,
  version: number,
): RecordKey<'artifact-version'> {
  // No name holds a line break, so these cannot collide.
  return { kind: 'artifact-version', workflowId, name: `${name}\n${version}` };
}

interface Writing {
  content: string;
  by: { id: string };
  now: number;
}

/** The version that holds this content: the latest if that is the same, or else a new one. */
export function storeVersion(
  artifact: Artifact,
  latest: ArtifactVersion | undefined,
  writing: Writing,
): { version: number; change: Change } {
  if (latest?.content === writing.content) return { version: artifact.version, change: {} };
  const version = artifact.version + 1;
  return {
    version,
    change: combine([
      { records: [nextRevision(artifact, { version })] },
      addVersion(artifact, writing),
    ]),
  };
}

/** Stores the draft of a review, and returns what its item pins. */
export function submitForReview(
  artifact: Artifact,
  latest: ArtifactVersion | undefined,
  writing: Writing,
): { pinned: NonNullable<Item['artifact']>; change: Change } {
  const isNew = latest?.content !== writing.content;
  const version = artifact.version + (isNew ? 1 : 0);
  const records = [nextRevision(artifact, { version, reviewedVersion: version })];
  return {
    pinned: {
      name: artifact.name,
      content: writing.content,
      version,
      previousVersion: artifact.reviewedVersion,
    },
    change: combine([{ records }, isNew ? addVersion(artifact, writing) : {}]),
  };
}

/** What the end of a review means for its artifact. `holders` hold the workflow's gate. */
export function settleReview(review: Draft, artifact: Artifact, holders: Item[]): Change {
  const { item, now } = review;
  if (item.response?.decision === 'edit') review.track({ editedVersion: artifact.version + 1 });
  if (item.outcome === 'approved') return approve(artifact, item, holders, now);
  const overtaken = (artifact.approvedVersion ?? 0) > (item.artifact?.version ?? 0);
  if (overtaken && holdsGate(item)) review.set({ releasedAt: iso(now) });
  // Written though unchanged, so that this and an approval at the same moment see each other.
  return { records: [nextRevision(artifact, {})] };
}

/**
 * What follows from a person's yes. An edit becomes the next version and the approved one, and
 * earlier reviews of the artifact that were turned down stop holding the gate.
 */
function approve(artifact: Artifact, review: Item, holders: Item[], now: number): Change {
  const { respondedBy = '', editedContent: content } = review.response ?? {};
  const by = { id: respondedBy };
  const edited = content !== undefined;
  const approved = edited ? artifact.version + 1 : (review.artifact?.version ?? 0);
  const revised = nextRevision(artifact, {
    approvedVersion: Math.max(approved, artifact.approvedVersion ?? 0),
    ...(edited && { version: approved, reviewedVersion: approved }),
  });
  const overtaken = holders.filter(
    (item) =>
      item.id !== review.id &&
      !isOpen(item) &&
      item.artifact?.name === artifact.name &&
      item.artifact.version <= approved,
  );
  const event = eventOf('artifact.approved', artifact.workflowId, now, by, {
    artifact: artifact.name,
    version: approved,
  });
  return combine([
    edited ? addVersion(artifact, { content, by, now }) : {},
    { records: [revised], events: [event] },
    ...overtaken.map((item) => letGo(item, now)),
  ]);
}

function addVersion(artifact: Artifact, { content, by, now }: Writing): Change {
  const version = artifact.version + 1;
  return {
    records: [
      {
        ...versionKey(artifact, version),
        revision: 1,
        content,
        createdBy: by.id,
        createdAt: iso(now),
      },
    ],
    events: [
      eventOf('artifact.stored', artifact.workflowId, now, by, {
        artifact: artifact.name,
        version,
      }),
    ],
  };
}
