import { expect, test } from 'vitest';
import { parseInput } from '../../src/core/input/parse.ts';
import { endOfHours, hoursSchema } from '../../src/core/policy/hours.ts';

function end(hours: object, time: string) {
  const at = endOfHours(
    parseInput(hoursSchema, { timeZone: 'Europe/London', ...hours }),
    Date.parse(time),
  );
  return at && new Date(at).toISOString().slice(0, 16);
}

const OFFICE = { from: '08:00', to: '18:00' };
const NIGHT = { from: '20:00', to: '08:00' };

// In 2027, London's clocks go forward on 28 March and back on 31 October.
test.each([
  [OFFICE, '2027-03-27T07:30Z', undefined],
  [OFFICE, '2027-03-27T08:00Z', '2027-03-27T18:00'],
  [OFFICE, '2027-03-28T07:30Z', '2027-03-28T17:00'],
  [OFFICE, '2027-03-28T17:00Z', undefined],
  [OFFICE, '2027-10-30T07:30Z', '2027-10-30T17:00'],
  [OFFICE, '2027-10-31T07:30Z', undefined],
  [OFFICE, '2027-10-31T17:30Z', '2027-10-31T18:00'],
  [NIGHT, '2027-03-27T22:00Z', '2027-03-28T07:00'],
  [NIGHT, '2027-10-30T22:00Z', '2027-10-31T08:00'],
  [NIGHT, '2027-10-31T01:30Z', '2027-10-31T08:00'],
  [NIGHT, '2027-10-31T12:00Z', undefined],
  [{ from: '22:00', to: '01:30' }, '2027-03-27T23:00Z', '2027-03-28T01:30'],
  [{ from: '22:00', to: '01:30' }, '2027-10-31T01:10Z', '2027-10-31T01:30'],
])('%j at %s ends at %s', (hours, time, expected) => {
  expect(end(hours, time)).toBe(expected);
});

test('hours that span midnight belong to the day on which they begin', () => {
  const fridayNight = { ...NIGHT, days: 'fri' };
  expect(end(fridayNight, '2027-01-08T03:00Z')).toBeUndefined();
  expect(end(fridayNight, '2027-01-09T03:00Z')).toBe('2027-01-09T08:00');
  expect(end(fridayNight, '2027-01-09T21:00Z')).toBeUndefined();
});

test('days alone mean whole days', () => {
  expect(end({ days: 'weekend' }, '2027-01-09T23:59Z')).toBe('2027-01-10T00:00');
  expect(end({ days: 'weekend' }, '2027-01-11T00:00Z')).toBeUndefined();
});

test.each([
  { days: 'weekdays', from: 8, to: '6pm' },
  { days: 'Mon - Fri', from: '8:00', to: '6:00 PM' },
  { days: 'mon, tues, wed, Thursday, FRI', from: '8am', to: '18:00:00' },
])('%j are office hours', (written) => {
  expect(parseInput(hoursSchema, { ...written, time_zone: 'UTC' })).toEqual({
    days: [1, 2, 3, 4, 5],
    from: 480,
    to: 1080,
    timeZone: 'UTC',
  });
});
