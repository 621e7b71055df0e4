import { z } from 'zod';

export function feedbackId(number: number): string {
  return `FB-${String(number).padStart(3, '0')}`;
}

/** The number in `FB-012`, `fb-12` or `12`. Anything else is 0, which no item has. */
export function feedbackNumber(id: string): number {
  return Number(/^(?:FB-?)?(\d{1,15})$/i.exec(id.trim())?.[1] ?? 0);
}

export const feedbackIdSchema = z
  .string()
  .refine((id) => feedbackNumber(id) > 0, 'Give an id such as FB-012.')
  .overwrite((id) => feedbackId(feedbackNumber(id)));
