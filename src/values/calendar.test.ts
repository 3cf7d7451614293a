import fc from 'fast-check';
import { expect, test } from 'vitest';
import { civilFromDays, daysFromCivil } from './calendar.ts';

test('dates agree with Date over its whole range', () => {
  const days = fc.oneof(fc.integer({ min: -1e8, max: 1e8 }), fc.integer({ min: -720_000, max: 50_000 }));
  fc.assert(
    fc.property(days, (days) => {
      const date = new Date(days * 86_400_000);
      const civil = { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
      expect(civilFromDays(days)).toEqual(civil);
      expect(daysFromCivil(civil)).toBe(days);
    }),
    { numRuns: 5000 },
  );
});

test('each day of a 400-year cycle comes back from its date', () => {
  const days = Array.from({ length: 146_097 }, (_, day) => day - 800_000);
  expect(days.filter((day) => daysFromCivil(civilFromDays(day)) !== day || civilFromDays(day).day > 31)).toEqual([]);
});
