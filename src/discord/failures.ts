import { RateLimitError } from '@discordjs/rest';
import { RESTJSONErrorCodes as Code } from 'discord.js';
import { apiErrorOf } from './log.ts';

/** Discord sends these with a 4xx status, although the same request succeeds later. */
const TEMPORARY_CODES: unknown[] = [
  Code.ActionCannotBePerformedDueToSlowmodeRateLimit,
  Code.ChannelWriteRateLimit,
  Code.ServerWriteRateLimit,
  Code.SendMessagesHasBeenTemporarilyDisabled,
  Code.FeatureTemporarilyDisabledServerSide,
  Code.ServiceResourceIsBeingRateLimited,
  Code.CloudflareIsBlockingYourRequest,
  Code.ApplicationNotYetAvailable,
  Code.APIResourceOverloaded,
];
/** Request Timeout, Too Early and Too Many Requests. */
const TEMPORARY_STATUSES = [408, 425, 429];
/** Bad Request and Content Too Large. A retry cannot help, even if the status came from a proxy. */
const FINAL_STATUSES = [400, 413];

export function isTemporary(error: unknown): boolean {
  const answer = apiErrorOf(error);
  if (!answer) return true;
  const { status, code } = answer;
  if (status >= 500 || TEMPORARY_STATUSES.includes(status) || TEMPORARY_CODES.includes(code)) return true;
  // Discord's refusals all have a code, so an answer without a code is from Cloudflare or a proxy.
  return code === undefined && !FINAL_STATUSES.includes(status) && !isTokenRejected(error);
}

export function isTokenRejected(error: unknown): boolean {
  return apiErrorOf(error)?.status === 401;
}

export function rateLimitMs(error: unknown): number | undefined {
  return error instanceof RateLimitError ? Math.ceil(Math.max(error.retryAfter, error.timeToReset)) : undefined;
}

const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [5000, 10 * 60_000];

export function retryDelay(failures: number): number {
  return Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (failures - 1));
}
