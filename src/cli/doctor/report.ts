import type { Finding } from '../../slack/doctor/finding.ts';

const SIGNS = { ok: 'ok  ', failed: 'FAIL', open: '?   ' };

/** Prints findings as they come, and counts them. */
export class Report {
  readonly #counts = { ok: 0, failed: 0, open: 0 };

  get failures(): number {
    return this.#counts.failed;
  }

  /** True if it passed. */
  add({ verdict, subject, detail }: Finding): boolean {
    this.#counts[verdict] += 1;
    console.log(`${SIGNS[verdict]}  ${subject}: ${detail}`);
    return verdict === 'ok';
  }

  /** Returns the exit code. */
  conclude(): number {
    const { ok, failed, open } = this.#counts;
    console.log(`\n${ok} passed, ${failed} failed, ${open} not confirmed.`);
    return failed > 0 ? 1 : 0;
  }
}
