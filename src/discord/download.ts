import { setTimeout as sleep } from 'node:timers/promises';
import type { Table } from '#table/pipeline/table';
import type { Reply, Request } from '#table/protocol';
import { plainRefusal } from '#table/reply/present';

const DOWNLOAD_TIMEOUT_MS = 60_000;
const RETRY_MS = 500;

async function download(url: string): Promise<Uint8Array | undefined> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
  } catch {
    return undefined;
  }
}

export async function handleWithFile(
  table: Table,
  request: Request,
  url: string | undefined,
): Promise<Reply | undefined> {
  if (url === undefined) return table.handle(request);
  const file = (await download(url)) ?? (await sleep(RETRY_MS).then(() => download(url)));
  return file
    ? table.handle({ ...request, file })
    : plainRefusal('The file could not be fetched from Discord, so nothing was changed. Attach it again.');
}
