import type { Zone, ZoneRequest } from '../../table/zones.ts';
import type { ParquetFile } from '../file.ts';

export async function zonesOf(_file: ParquetFile, _request: ZoneRequest): Promise<Zone[]> {
  return [];
}
