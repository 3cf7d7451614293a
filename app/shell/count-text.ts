export const countText = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const quantityText = (count: number, noun: string): string =>
  `${countText(count)} ${noun}${count === 1 ? '' : 's'}`;
