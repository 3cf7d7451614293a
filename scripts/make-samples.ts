// Writes the empty page's sample, of invented orders. Run it with `npx tsx scripts/make-samples.ts`.

import { mkdirSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';

const OUT = 'public/samples';

// Values come from hashes of the row number, so each run writes the same rows.
const ORDERS = `
  create macro roll(i, salt, sides) as (hash(i::varchar || ' ' || salt) % sides::ubigint)::integer;
  create macro pick(i, salt, choices) as choices[1 + least(roll(i, salt, len(choices)), roll(i, salt || '!', len(choices)))];

  create table orders as
  with baskets as (
    select i,
      list_transform(range(1 + roll(i, 'lines', 3)), lambda line: pick(i * 4 + line, 'item', [
        {sku: 'walnut-veneer', price: 18.40}, {sku: 'maple-veneer', price: 14.90}, {sku: 'hide-glue', price: 9.75},
        {sku: 'fret-saw', price: 42.00}, {sku: 'shellac-flakes', price: 23.15}, {sku: 'brass-inlay', price: 61.30},
        {sku: 'ebony-stringing', price: 7.05}, {sku: 'veneer-press', price: 689.00}
      ])) as goods
    from range(5000) as rows(i)
  ), lines as (
    select i, list_transform(goods, lambda good, line: {
      sku: good.sku, qty: 1 + roll(i * 4 + line, 'qty', 4), price: good.price::decimal(8, 2)
    }) as items
    from baskets
  )
  select
    (100001 + i)::bigint as order_id,
    make_timestamp_ns(1740988800000000000 + i * 1571000000000 + roll(i, 'time', 1500000000)::bigint * 997) as placed_at,
    pick(i, 'status', ['delivered', 'shipped', 'packing', 'returned']) as status,
    list_sum(list_transform(items, lambda item: item.qty * item.price))::decimal(10, 2) as total,
    pick(i, 'payment', ['card', 'transfer', 'wallet', 'cash']) as payment,
    pick(i, 'place', [
      {city: 'Lyon', country: 'FR'}, {city: 'Kraków', country: 'PL'}, {city: 'São Paulo', country: 'BR'},
      {city: 'Portland', country: 'US'}, {city: 'Sorrento', country: 'IT'}, {city: 'Hakone', country: 'JP'},
      {city: 'Malmö', country: 'SE'}, {city: 'Essaouira', country: 'MA'}
    ]) as ship_to,
    items,
    (150 + roll(i, 'weight', 9000))::double / 1000 as weight_kg,
    roll(i, 'gift', 7) = 0 as gift,
    pick(i, 'note', [
      null, null, 'Leave it with the neighbour', '', 'Match the grain of my last order, please',
      'Gate code 4417' || chr(10) || 'Ring twice', 'Fragile ', '  '
    ]) as note
  from lines order by i`;

mkdirSync(OUT, { recursive: true });
const database = await (await DuckDBInstance.create()).connect();
await database.run(ORDERS);
await database.run(`copy orders to '${OUT}/orders.parquet' (compression snappy, row_group_size 2048)`);
