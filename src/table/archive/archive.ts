import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { Refusal } from '../../rules/refusal.ts';
import { seriesSchema } from '../dice/verify.ts';
import { entrySchema } from '../journal/entry.ts';
import { clip } from '../reply/markup.ts';

export const FORMAT = 'psibot-game';
export const FORMAT_VERSION = 1;
/** An import holds up every other game while it is read, so its size is bounded once unpacked too. */
export const UNPACKED_LIMIT = 24 * 1024 * 1024;

const envelopeSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });

/** A whole game as a file. Only its system can check `state`, so the dice can be verified without any rules. */
const archiveSchema = envelopeSchema.extend({
  system: z.string(),
  state: z.unknown(),
  seats: z.array(z.object({ userId: z.string(), characterId: z.int().nullable() })),
  dice: z.array(seriesSchema),
  entries: z.array(entrySchema),
});
export type Archive = z.infer<typeof archiveSchema>;

export function pack(archive: Archive): Buffer {
  return gzipSync(JSON.stringify(archive));
}

export function damaged(reason: string): Refusal {
  return new Refusal(
    `That export is damaged (${clip(reason, 150)}), so nothing was changed. Make a fresh one with /game export.`,
  );
}

export function firstIssue({ issues: [issue] }: z.ZodError): string {
  return `${issue?.path.join('.')}: ${issue?.message}`;
}

function readJson(bytes: Buffer): unknown {
  try {
    // Safari unpacks what it downloads, and so does anyone who wants to read the file.
    const packed = bytes[0] === 0x1f;
    return JSON.parse(
      new TextDecoder().decode(packed ? gunzipSync(bytes, { maxOutputLength: UNPACKED_LIMIT }) : bytes),
    );
  } catch (error) {
    if (error instanceof RangeError)
      throw new Refusal(
        'That file unpacks to more than 24 MiB, the limit for an export. Use a file from /game export.',
      );
    throw new Refusal(
      'That file is damaged, cut short or not an export, so nothing was changed. Use a file from /game export.',
    );
  }
}

export function unpack(bytes: Buffer): Archive {
  const json = readJson(bytes);
  const envelope = envelopeSchema.safeParse(json);
  if (!envelope.success) throw new Refusal('That file is not a psibot export. Use a file from /game export.');
  if (envelope.data.version > FORMAT_VERSION) {
    throw new Refusal(
      `That export is from a newer psibot (format ${envelope.data.version}; this one reads up to ${FORMAT_VERSION}). Ask the host to upgrade.`,
    );
  }
  const archive = archiveSchema.safeParse(json);
  if (!archive.success) throw damaged(firstIssue(archive.error));
  return archive.data;
}
