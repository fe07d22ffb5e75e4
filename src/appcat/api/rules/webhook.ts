import { PIN_IMAGE_TAG, parameter } from '../claim';
import { POSTGRESQL } from '../kinds';
import { at, booleanAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Report, Rule } from '../../../validation/rule';

export const DISABLE_RELEASE = parameter('maintenance', 'disableAppcatRelease');

export function webhookSource(file: string): string {
  return `vshn/appcat pkg/controller/webhooks/${file}`;
}

/** A check of AppCat's webhooks. They let every update of a claim that is being deleted pass, so that its finalizers can go. */
export function webhookRule(rule: Rule): Rule {
  return {
    ...rule,
    check(subject, report, inventory) {
      if (!at(subject.stored, 'metadata', 'deletionTimestamp')) rule.check(subject, report, inventory);
    },
  };
}

/**
 * A check that a webhook runs after those that all services share.
 *
 * Every webhook but PostgreSQL's returns as soon as it has warned of manual versioning. The cluster then accepts the fault, so it is only a warning.
 */
export function lateWebhookRule(rule: Rule): Rule {
  return webhookRule({
    ...rule,
    check(subject, report, inventory) {
      const skipped = subject.kind !== POSTGRESQL && isManuallyVersioned(subject.object);
      rule.check(subject, skipped ? asWarning(report) : report, inventory);
    },
  });
}

function isManuallyVersioned(claim: Manifest): boolean {
  return Boolean(stringAt(claim, ...PIN_IMAGE_TAG) || booleanAt(claim, ...DISABLE_RELEASE));
}

function asWarning(report: Report): Report {
  return (path, message, hint) => report(path, message, hint, { severity: Severity.WARNING });
}
