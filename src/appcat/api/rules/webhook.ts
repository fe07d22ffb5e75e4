import { at, booleanAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Report, Rule } from '../../../validation/rule';
import { PIN_IMAGE_TAG, parameter } from '../claim';
import { POSTGRESQL } from '../kinds';

export const DISABLE_RELEASE = parameter('maintenance', 'disableAppcatRelease');

export function webhookSource(file: string): string {
  return `vshn/appcat pkg/controller/webhooks/${file}`;
}

/** Adapts a check that AppCat's webhooks make. The webhooks admit every update of a claim that is being deleted, so that its finalizers can be removed. */
export function inWebhook(check: Rule['check']): Rule['check'] {
  return (subject, report, inventory) => {
    if (!at(subject.stored, 'metadata', 'deletionTimestamp')) check(subject, report, inventory);
  };
}

/**
 * Adapts a check that a webhook makes after the checks that all services share.
 *
 * Every webhook but PostgreSQL's returns as soon as it has warned of manual versioning.
 * The cluster then accepts the fault, so the finding is only a warning.
 */
export function lateInWebhook(check: Rule['check']): Rule['check'] {
  return inWebhook((subject, report, inventory) => {
    const skipped = subject.kind !== POSTGRESQL && isManuallyVersioned(subject.object);
    check(subject, skipped ? asWarning(report) : report, inventory);
  });
}

function isManuallyVersioned(claim: Manifest): boolean {
  return Boolean(stringAt(claim, ...PIN_IMAGE_TAG) || booleanAt(claim, ...DISABLE_RELEASE));
}

function asWarning(report: Report): Report {
  return (path, message, hint) => report(path, message, hint, { severity: Severity.WARNING });
}
