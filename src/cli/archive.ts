import { printableLine } from '../client/printable.ts';
import { loadEnvironment } from '../config/environment.ts';
import { withDefaultChannel } from '../config/policy-file.ts';
import { readPolicy } from '../config/settings.ts';
import { SetupError } from '../core/errors.ts';
import { count } from '../core/input/fields.ts';
import { Exporter } from '../service/archive/export.ts';
import { importFolder } from '../service/archive/import.ts';
import { createLogger } from '../service/log.ts';
import { createService, type Service } from '../service/service.ts';
import { withStore } from './database.ts';
import { interruption } from './stopping.ts';

export async function exportTo(dir: string, { watch }: { watch?: boolean }): Promise<void> {
  await withService(async (service) => {
    const exporter = new Exporter(service, dir);
    const { workflows, items } = await exporter.exportAll();
    console.log(`Exported ${some(workflows, 'workflow')} and ${some(items, 'item')} to ${dir}.`);
    if (!watch) return exporter.catchUp();

    const { signal } = interruption();
    console.log('Watching for changes. Press Ctrl-C to stop.');
    await exporter.follow(signal);
  }).catch((cause) => {
    if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    throw new SetupError(`Cannot export to ${dir}: ${cause.message}`, { cause });
  });
}

export async function importFrom(dir: string): Promise<void> {
  let failures = 0;
  const added = await withService((service) =>
    importFolder(service, dir, ({ path, cause }) => {
      failures += 1;
      console.error(printableLine(`${path}: ${cause}`));
    }),
  );
  const amounts = [
    some(added.workflows, 'workflow'),
    some(added.items, 'item'),
    some(added.tasks, 'task'),
    some(added.corrections, 'correction'),
    some(added.artifactVersions, 'artifact version'),
  ];
  console.log(`Added ${amounts.join(', ')}.`);
  if (failures > 0) {
    throw new SetupError(`${some(failures, 'file')} failed. Put that right, then import again.`);
  }
}

/** A service that posts nothing itself: what it queues is sent by the one that serves. */
function withService<Result>(work: (service: Service) => Promise<Result>): Promise<Result> {
  const environment = loadEnvironment();
  const policy = withDefaultChannel(readPolicy(environment), environment['SLACK_CHANNEL']?.trim());
  return withStore((store) =>
    work(
      createService({
        store,
        policy,
        clock: Date.now,
        log: createLogger(process.stderr),
        outlet: 'none',
        membersOf: async () => [],
        limits: { writesPerSecond: 0, maxOpen: 0 },
      }),
    ),
  );
}

function some(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}
